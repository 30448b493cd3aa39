"""A write that the disk could not take has been rolled back. This says so, instead of a server error."""

import errno
import sqlite3

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

INSUFFICIENT_STORAGE = 507
#: SQLite reports a quota, or a limit on a file's size, as a failed write.
SQLITE_CODES = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)
POSTGRESQL_CODE = "53100"


def is_full(error: BaseException | None) -> bool:
    """Django wraps the driver's error, and a rollback may raise another on top of it."""
    return error is not None and (
        getattr(error, "sqlite_errorcode", None) in SQLITE_CODES
        or getattr(error, "sqlstate", None) == POSTGRESQL_CODE
        or getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        or is_full(error.__cause__ or error.__context__)
    )


class FullDiskMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not is_full(error):
            return None
        sentence = _("The disk of the computer that runs Scopa Club is full. Tell the organiser.")
        if request.path_info.startswith("/api/"):
            return JsonResponse({"error": sentence}, status=INSUFFICIENT_STORAGE)
        return render(request, "site/full_disk.html", {"sentence": sentence}, status=INSUFFICIENT_STORAGE)
