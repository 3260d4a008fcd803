from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("practice", "0002_warm_up"),
    ]

    operations = [
        migrations.AddField(
            model_name="drill",
            name="asked_in_lesson",
            field=models.BooleanField(default=False),
        ),
    ]
