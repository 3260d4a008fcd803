from tests.access.routes.who import OWNER, TEACHERS

ROUTES = {
    "privacy:class": OWNER,
    "privacy:take-teacher-off": OWNER,
    "privacy:archive-class": OWNER,
    "privacy:unarchive-class": OWNER,
    "privacy:keep-class": OWNER,
    "privacy:delete-class": OWNER,
    "privacy:child": OWNER,
    "privacy:move-child": OWNER,
    "privacy:merge-child": OWNER,
    "privacy:export-child": OWNER,
    "privacy:erase-child": OWNER,
    "privacy:remove-teacher": OWNER,
    "privacy:settings": {"GET": TEACHERS, "POST": OWNER},
    "privacy:notice": TEACHERS,
}
