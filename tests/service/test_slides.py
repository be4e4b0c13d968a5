"""What the clicker keeps from one slide to the next."""

from tests.service.tab import Tab


def test_a_lesson_gives_its_verdict_on_x_where_the_room_left_it():
    tab = Tab("lessons?lesson=1&bare=1&slide=trial&point=1.1_-0.4").set(slide="next")
    assert tab.position["point"] == [1.1, -0.4]
    assert tab.frame["sentences"]["sample"].endswith("class B.")


def test_going_back_into_a_lesson_shows_its_answer_at_the_end_of_its_run():
    tab = Tab("lessons?lesson=8&bare=1").set(slide="previous").set(slide="previous")
    assert tab.position["slide"] == "why"
    assert tab.position["step"] == tab.scene["history"]["length"] > 0


def test_a_link_to_a_topics_slide_opens_that_topic():
    assert "straight strip" in Tab("window?bare=1&slide=strip").frame["topics"]["strip"]


def test_the_sentence_of_a_tie_says_so():
    # At step 2 the sample (7, 4) is √5 from both B1 (8, 2) and B2 (8, 6).
    frames = Tab("?dataset=hand&variant=lvq1").ask("frames", side=0, steps=[0, 2], fast=False)
    assert ["A tie" in it["sentences"]["nearest"] for it in frames] == [False, True]


def test_compare_has_no_slide_for_two_tables_of_the_same_single_line():
    def after_the_run(query):
        return Tab(f"compare?{query}&steps=50&bare=1&slide=run").set(slide="next").position["slide"]

    assert after_the_run("variant=glvq&variant2=gmlvq") == "errors"
    assert after_the_run("variant=glvq&variant2=vq") == "rules"
    assert after_the_run("variant=glvq&variant2=gmlvq&dataset=iris&features=all") == "rules"
