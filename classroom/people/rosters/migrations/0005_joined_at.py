from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rosters", "0004_archived_and_kept"),
    ]

    operations = [
        migrations.AddField(
            model_name="enrollment",
            name="joined_at",
            field=models.DateTimeField(blank=True, editable=False, null=True),
        ),
    ]
