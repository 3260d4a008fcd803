from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("quizzes", "0002_quiz_among")]

    operations = [
        migrations.AddField(
            model_name="quiz", name="recipe", field=models.JSONField(blank=True, null=True)
        ),
    ]
