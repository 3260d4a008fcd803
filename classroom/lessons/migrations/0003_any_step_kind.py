from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("class_sessions", "0002_step_kind")]

    # Choices and defaults are not in the database, so SQLite need not rebuild the table.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField("step", "kind", models.CharField(max_length=20)),
            ]
        )
    ]
