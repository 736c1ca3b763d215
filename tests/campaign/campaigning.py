"""Playing a campaign's quests in a few strokes."""

from functools import partial

from gmscreen.session.actions import campaign, playing, quests


def roll_part(session, size="6", seed=None):
    """The arc's next quest, untuned."""
    session.do(partial(quests.new, size=size, seed=seed, stride="all", in_arc=True))
    return session.state.quest


def slay(session, figure):
    body = session.state.quest.play.body(figure)
    session.do(partial(playing.change_body, id=figure.id, change=-body), insist=True)


def play_out(session, how="won", villain="slain", deaths=0):
    """End the open quest, with its villain slain, escaped or unmet."""
    session.do(playing.start)
    quest = session.state.quest
    foe = quest.scenario.villain
    if foe and villain != "unmet" and not quest.is_revealed(foe.area):
        session.do(partial(playing.reveal, letter=foe.area), insist=True)
    if foe and villain == "slain":
        slay(session, session.state.quest.scenario.villain)
    for hero in quest.play.heroes[:deaths]:
        slay(session, hero)
    session.do(partial(campaign.finish, how=how), insist=True)
    return session.state.campaign.chronicle[-1]
