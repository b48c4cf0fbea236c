from django.apps import AppConfig


class MatchesConfig(AppConfig):
    name = "matches"

    def ready(self) -> None:
        from league import jobs
        from matches import bulletins, duels

        jobs.register(duels.JOB, duels.play)
        jobs.register(bulletins.JOB, bulletins.deliver)
