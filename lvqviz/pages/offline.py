"""The page inside the file that plays a run offline."""

from lvqviz.explain.markup import Html, tag
from lvqviz.link.position import Position
from lvqviz.pages import player, toolbar
from lvqviz.pages.layout import layout
from lvqviz.pages.timeline import timeline
from lvqviz.stage.run_stage import RunStage
from lvqviz.stage.scene import Scene


def offline_html(stage: RunStage, scene: Scene, position: Position) -> Html:
    scenes, top = [scene], tag("header.lvq-header", tag("h1", stage.trained.experiment.settings.title))
    tools = toolbar.layers_menu(scenes, offers_effects=False), toolbar.share_menu(None)
    picture = player.views_switch(scene), player.stage_box()
    main = toolbar.bar(toolbar.legend(scenes), tools), picture, player.transport(scenes, position), timeline([stage])
    return layout("offline", top=top, main=main, panel=player.panel(first=player.status(), with_strip=True))
