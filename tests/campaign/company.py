"""A party that goes on small quests."""

from dataclasses import replace
from functools import partial

from gmscreen.quest.play.belongings import carried
from gmscreen.session.actions import archive, campaign, party, playing, quests
from gmscreen.session.actions.camp import chronicle_of, party_now
from gmscreen.session.history.browsing import adventures
from tests.quest.drawn import two_rooms


class Company:
    """Holders and things are given by name."""

    def __init__(self, session):
        self.session = session

    @property
    def play(self):
        return party_now(self.session.state, self.session.catalog)

    @property
    def party(self):
        return self.play.party

    @property
    def chronicle(self):
        return chronicle_of(self.session.state)

    def __getitem__(self, who):
        return self.party.holder(who)

    def things(self, who):
        return sorted(item.name for item in self[who].inventory)

    def do(self, action, insist=False, **arguments):
        return self.session.do(partial(action, **arguments), insist).label

    def prepare(self, **story):
        scenario = two_rooms(self.session.catalog)
        scenario = replace(scenario, story=scenario.story.but(**story))
        return self.do(quests.from_scenario, scenario=scenario)

    def set_out(self, **story):
        self.prepare(**story)
        self.do(playing.start)

    def finish(self, how=None, *spared):
        return self.do(campaign.finish, how=how, spared=spared)

    def reopen(self, number, insist=False):
        adventure = adventures(self.session.timeline)[number - 1]
        return self.do(archive.reopen, insist, adventure=adventure)

    def hurt(self, who, wounds=99):
        self.do(playing.change_body, insist=True, id=self[who].id, change=-wounds)

    def add(self, who, thing="", gold=0):
        self.do(party.add, who=who, thing=thing, gold=gold)

    def give(self, who, name, to):
        return self.do(party.give, who=who, item=carried(self[who], name), to=to)

    def buy(self, who, what, insist=False):
        return self.do(campaign.buy, insist, who=who, what=what)

    def sell(self, who, name):
        return self.do(campaign.sell, who=who, item=carried(self[who], name))
