from django.contrib import admin
from django.contrib.auth import views as auth
from django.urls import include, path
from django.views.i18n import set_language

from scopa_site import views
from scopa_site.api import api
from scopa_site.api_page import api_page

urlpatterns = [
    path("", views.home, name="home"),
    path("first-run/<slug:token>/", views.first_run, name="first_run"),
    path("sign-in/", auth.LoginView.as_view(template_name="site/sign_in.html"), name="login"),
    path("sign-out/", auth.LogoutView.as_view(), name="logout"),
    path("signed-in/", views.signed_in, name="signed_in"),
    path("language/", set_language, name="set_language"),
    path("api/", api_page, name="api_page"),
    path("api/v1/", api.urls),
    path("admin/", admin.site.urls),
    path("", include("scoring.urls")),
    path("", include("tournaments.urls")),
]
