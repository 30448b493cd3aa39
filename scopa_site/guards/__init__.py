"""What stands between a request and the views. docs/limits.md is the manual."""
