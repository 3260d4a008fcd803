import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rosters", "0005_joined_at"),
        ("tables", "0005_pauses_and_lent_seats"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="earned",
            field=models.IntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="held_since",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="table",
            name="stopped_by",
            field=models.CharField(
                blank=True,
                choices=[
                    ("teacher", "Stopped by the teacher"),
                    ("player", "Stopped by the player"),
                    ("clock", "Stopped because it was left open"),
                ],
                default="",
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("score", models.IntegerField(default=0)),
                ("place", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "is_partial",
                    models.BooleanField(default=False, verbose_name="played part of the game"),
                ),
                (
                    "enrollment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="rosters.enrollment",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="tables.table",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("table", "enrollment"), name="one_result_per_child"
                    )
                ],
            },
        ),
    ]
