"""Handles uploaded files in memory, so that a school's file is never written to disk."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.core.files.uploadhandler import MemoryFileUploadHandler
from django.http import HttpRequest, HttpResponse
from django.utils.functional import lazy
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from classroom.people.rosters.reading import limits
from classroom.people.rosters.reading.errors import ReadError
from classroom.people.rosters.reading.sources import file_tables
from classroom.people.rosters.reading.tables import Table
from classroom.web.pools import Pool, thread_pool

View = Callable[..., HttpResponse]


class _AlwaysInMemory(MemoryFileUploadHandler):
    def handle_raw_input(self, *args: Any, **kwargs: Any) -> None:
        self.activated = True  # The server has already bounded the body.


def uploads_in_memory(view: View) -> View:
    """Django would spill a large upload to a temporary file. This must be the outer decorator."""
    protected = csrf_protect(view)

    # The CSRF check reads the body, so it has to wait until the handler is in place.
    @csrf_exempt
    @thread_pool(Pool.UPLOADS)
    @wraps(view)
    def wrapper(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        request.upload_handlers = [_AlwaysInMemory(request)]
        return protected(request, **kwargs)

    return wrapper


class TablesField(forms.FileField):
    """An uploaded file, cleaned to its tables."""

    def __init__(self, **options: Any) -> None:
        help_text = format_lazy(
            _("CSV, TSV, XLSX, XLS or ODS, up to {megabytes} MB and {rows:,} rows."),
            megabytes=limits.MAX_FILE_BYTES // limits.MEGABYTE,
            rows=limits.MAX_ROWS,
        )
        super().__init__(help_text=help_text, **options)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {
            "accept": ".csv,.tsv,.txt,.xlsx,.xls,.ods",
            "data-max-bytes": limits.MAX_FILE_BYTES,
            "data-too-large": lazy(limits.file_too_large, str)(),
        }

    def clean(self, data: Any, initial: Any = None) -> list[Table]:
        upload = super().clean(data, initial)
        try:
            return file_tables(upload.read()) if upload else []
        except ReadError as error:
            raise forms.ValidationError(error.message) from None
