from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from classroom.people.rosters.names import Name, display_names, public


def mend_display_names(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Only those that show a remark, or that two children share. Students' names stay as stored."""
    enrollments = apps.get_model("rosters", "Enrollment").objects.using(
        schema_editor.connection.alias
    )
    for class_id in set(enrollments.values_list("school_class", flat=True)):
        rows = enrollments.filter(school_class=class_id).select_related("student")
        roster = sorted(rows, key=lambda row: (bool(row.removed_at), row.pk))
        names = [public(Name(row.student.first_name, row.student.last_name)) for row in roster]
        shown = display_names(names, [row.display_name for row in roster])
        for row, name in zip(roster, shown, strict=True):
            if row.display_name != name:
                enrollments.filter(pk=row.pk).update(display_name=name)


class Migration(migrations.Migration):
    dependencies = [("rosters", "0005_joined_at")]

    operations = [migrations.RunPython(mend_display_names, migrations.RunPython.noop)]
