"""What a server on the internet needs and a laptop does not."""
