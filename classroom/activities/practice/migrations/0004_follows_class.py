from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("practice", "0003_asked_in_lesson")]

    operations = [
        migrations.AddField(
            model_name="warmup", name="follows_class", field=models.BooleanField(default=False)
        ),
    ]
