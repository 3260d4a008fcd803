from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods

from classroom.people.accommodations.forms import SettingsForm
from classroom.people.accommodations.services import change_settings
from classroom.people.rosters.guards import taught_class, teacher_required
from classroom.people.rosters.selectors import enrolled


@require_http_methods(["GET", "POST"])
@teacher_required
def grid(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = taught_class(request, class_id)
    posted = request.POST if request.method == "POST" else None
    rows = [SettingsForm(child, posted) for child in enrolled(school_class)]
    has_errors = any(row.errors for row in rows)
    if posted is not None and not has_errors:
        changed = [row for row in rows if row.is_bound and row.has_changed()]
        change_settings({row.child.student: row.changes for row in changed})
        messages.success(request, _saved(len(changed)))
        return redirect("accommodations:class", class_id)
    context = {
        "school_class": school_class,
        "rows": rows,
        "columns": SettingsForm.base_fields,
        "has_errors": has_errors,
    }
    return render(request, "people/accommodations/class.html", context)


def _saved(count: int) -> str:
    if not count:
        return _("There was nothing to change.")
    saved = ngettext("Saved for %(count)s child.", "Saved for %(count)s children.", count)
    return saved % {"count": count}
