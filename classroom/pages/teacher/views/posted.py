from django.http import HttpRequest


def posted_id(request: HttpRequest, name: str) -> int | None:
    posted = request.POST.get(name, "")
    return int(posted) if posted.isdecimal() and len(posted) < 19 else None
