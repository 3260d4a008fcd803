from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def follow_where_no_states_were_picked(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    plans = apps.get_model("tables", "GamePlan").objects.using(schema_editor.connection.alias)
    for pk, options in list(plans.filter(preset="lesson").values_list("pk", "options")):
        if not options.get("focus"):
            plans.filter(pk=pk).update(follows_class_set=True)


class Migration(migrations.Migration):
    dependencies = [("tables", "0007_results_of_stored_games")]

    operations = [
        migrations.AddField(
            model_name="gameplan",
            name="follows_class_set",
            field=models.BooleanField(default=False),
        ),
        migrations.RunPython(follow_where_no_states_were_picked, migrations.RunPython.noop),
    ]
