from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("challenge", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="challengeplan",
            name="follows_class",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="best",
            name="step",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=models.SET_NULL,
                related_name="+",
                to="class_sessions.step",
            ),
        ),
    ]
