from django.urls import include, path

from tournaments.views import (
    by_hand,
    clubs,
    cross,
    desk,
    entrants,
    files,
    house_rules,
    lists,
    matches,
    members,
    paths,
    public,
    setup,
    table,
)

app_name = "tournaments"

of_a_club = [
    path("", clubs.front, name="club"),
    path("players/", clubs.players, name="players"),
    path("players/<int:id>/edit/", clubs.edit_player, name="edit_player"),
    path("settings/", members.settings, name="club_settings"),
    path("invite/", members.invite, name="invite"),
    path("members/<int:id>/", members.member, name="member"),
    path("rules/", house_rules.listing, name="house_rules"),
    path("rules/new/", house_rules.edit, name="edit_house_rules"),
    path("rules/<int:id>/", house_rules.edit, name="edit_house_rules"),
    path("rules/<int:id>/play/", house_rules.play, name="play_house_rules"),
    path("new/", setup.new, name="new"),
]
of_a_tournament = [
    path("", public.matches, name="matches"),
    path("standings/", public.standings, name="standings"),
    path("cross/", cross.cross, name="cross"),
    path("e/<int:number>/", paths.entrant_path, name="path"),
    path("bracket/", public.bracket, name="bracket"),
    path("settings/", setup.settings, name="settings"),
    path("delete/", setup.delete, name="delete"),
    path("export/", files.export, name="export"),
    path("entrants/", entrants.entrant_list, name="entrants"),
    path("entrants/<int:number>/<slug:change>/", entrants.change, name="change_entrant"),
    path("entrants/import/", lists.import_entrants, name="import_entrants"),
    path("entrants/seeds/", by_hand.seeds, name="seeds"),
    path("entrants/pair/", by_hand.draw_pairs, name="draw_pairs"),
    path("draw/change/", by_hand.change_draw, name="change_draw"),
    path("desk/", desk.desk, name="desk"),
    path("draw/", desk.draw, name="draw"),
    path("publish/", desk.publish, name="publish"),
    path("take-back/", desk.take_back, name="take_back"),
    path("matches/<int:id>/", matches.match_page, name="match"),
    path("matches/<int:id>/<slug:change>/", matches.change, name="change_match"),
]
urlpatterns = [
    path("clubs/new/", clubs.new_club, name="new_club"),
    path("invitation/<slug:token>/", members.invitation, name="invitation"),
    path("c/<slug:slug>/", include(of_a_club)),
    path("t/<slug:slug>/", include(of_a_tournament)),
    path("table/<slug:token>/", table.table, name="table"),
    path("m/<slug:token>/answer/", table.answer, name="answer"),
    path("m/<slug:token>/", table.score, name="score"),
]
