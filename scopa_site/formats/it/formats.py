# Django capitalises its Italian month names; only the short ones ("b") come in lower case.
DATE_FORMAT = "j b Y"
DATETIME_FORMAT = "j b Y, H:i"
MONTH_DAY_FORMAT = "j b"
