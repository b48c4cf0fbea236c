from django.apps import AppConfig


class MatchesConfig(AppConfig):
    name = "matches"

    def ready(self) -> None:
        from league import jobs
        from matches import bulletins, duels
        from matches.assistant import keeper
        from matches.online import bouts, clocks, worker

        jobs.register(duels.JOB, duels.play)
        jobs.register(bulletins.JOB, bulletins.deliver)
        jobs.register(bouts.JOB, worker.advance, on_failure=bouts.show_stuck)
        jobs.watch(clocks.watch_clocks)
        keeper.register()
