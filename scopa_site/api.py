from ninja import NinjaAPI

from scoring.api import router as games

api = NinjaAPI(title="Scopa Club", version="1", urls_namespace="api", docs_url=None)
api.add_router("", games)
