// Speed baseline and cross-check: the rules of docs/battles.md in plain JavaScript, the language of the
// browser simulator, with no log. Reads a saved configuration whose cards use no templates.
// Usage: node battle.js CONFIG.json ITERATIONS
"use strict";
const DISTANCES = { adjacent: 1, short: 4, medium: 8, long: 16 };
const FACES = { skull: 3, whiteShield: 2, blackShield: 1 };

const d6 = () => 1 + Math.floor(Math.random() * 6);

function count(dice, faces) {
  let hits = 0;
  for (let i = 0; i < dice; i++) if (d6() <= faces) hits++;
  return hits;
}

function amount(value) {
  if (typeof value === "number") return value;
  const [dice, sides] = value.toLowerCase().split("d");
  let total = 0;
  for (let i = 0; i < Number(dice || 1); i++) total += 1 + Math.floor(Math.random() * Number(sides));
  return total;
}

function prepareEntry(entry, uses) {
  return {
    id: entry.id,
    timing: entry.timing ?? "action",
    target: entry.target ?? "self",
    range: entry.range ?? 0,
    priority: entry.priority ?? 0,
    consumesAction: entry.consumesAction ?? true,
    useWhen: entry.ai?.useWhen ?? "always",
    minMissing: entry.ai?.minMissing ?? 1,
    effects: entry.effects,
    heals: entry.effects.some((e) => e.type === "heal_body"),
    sleeps: entry.effects.some((e) => e.type === "sleep_with_mind_save"),
    uses,
    left: 0,
  };
}

function prepareFighter(card, team, config) {
  const find = (list, id) => config[list].find((entry) => entry.id === id);
  const byPriority = (a, b) => b.priority - a.priority;
  const gear = (card.equipment ?? []).map((id) => find("equipment", id));
  const values = (pieces, type) => pieces.flatMap((p) => p.effects).filter((e) => e.type === type).map((e) => e.value);
  const weapons = [];
  for (const piece of gear) {
    const [dice] = values([piece], "set_attack_dice");
    const [range] = values([piece], "set_attack_range");
    if (dice !== undefined || range !== undefined) weapons.push({ dice: dice ?? card.stats.attack, range: range ?? 1 });
  }
  if (!weapons.length) weapons.push({ dice: card.stats.attack, range: 1 });
  const setMove = values(gear, "set_movement_dice");
  return {
    team,
    shield: card.type === "hero" ? FACES.whiteShield : FACES.blackShield,
    move: card.stats.move ?? 0,
    moveDice: setMove.length ? Math.min(...setMove) : card.stats.movementDice ?? 0,
    defense: values(gear, "add_defense_dice").reduce((a, b) => a + b, card.stats.defense),
    maxBody: card.stats.body,
    mind: card.stats.mind,
    weapons: weapons.sort((a, b) => b.dice - a.dice),
    reach: Math.max(...weapons.map((w) => w.range)),
    items: Object.entries(card.items ?? {}).map(([id, n]) => prepareEntry(find("items", id), n)).sort(byPriority),
    skills: (card.skills ?? []).map((id) => find("skills", id)).map((s) => prepareEntry(s, s.oncePerBattle ? 1 : 1e9)).sort(byPriority),
    body: 0, position: 0, missTurns: 0, wakeOn: 0, extraAttacks: 0, modifiers: [],
  };
}

const distance = (a, b) => Math.abs(a.position - b.position);
const missing = (fighter) => fighter.maxBody - fighter.body;
const mindRoll = (fighter, needed) => count(fighter.mind, 7 - needed) > 0;

function weakest(team) {
  let best = null;
  for (const f of team) if (f.body > 0 && (best === null || f.body < best.body)) best = f;
  return best;
}

function mostWounded(user, allies, range) {
  if (range === 0) return user;
  let best = null;
  for (const f of allies) {
    if (f.body > 0 && distance(user, f) <= range && (best === null || missing(f) > missing(best))) best = f;
  }
  return best;
}

function expire(fighter, duration) {
  if (fighter.modifiers.length) fighter.modifiers = fighter.modifiers.filter((m) => m.duration !== duration);
}

function wound(fighter, damage) {
  if (damage <= 0) return;
  fighter.body = Math.max(0, fighter.body - damage);
  expire(fighter, "until_damaged");
}

function strike(dice, victim) {
  let damage = count(dice, FACES.skull);
  if (damage && !victim.wakeOn) {
    let defense = victim.defense;
    for (const m of victim.modifiers) defense += m.defense;
    damage -= count(defense, victim.shield);
    expire(victim, "next_defense");
  }
  wound(victim, damage);
}

function addModifier(bearer, id, effect) {
  if (effect.stacking !== true && effect.stacking !== "stack") bearer.modifiers = bearer.modifiers.filter((m) => m.effect !== effect);
  const timed = typeof effect.duration === "number";
  bearer.modifiers.push({
    id,
    effect,
    attack: effect.attackBonus ?? 0,
    defense: effect.defenseBonus ?? 0,
    move: effect.moveMultiplier ?? 1,
    duration: timed ? "turns" : effect.duration ?? "battle",
    turns: timed ? effect.duration : 0,
  });
}

function apply(effect, entry, user, recipient) {
  switch (effect.type) {
    case "direct_damage_with_combat_save":
      return wound(recipient, effect.damage - count(effect.saveDice ?? 0, FACES[effect.saveSymbol]));
    case "heal_body":
      recipient.body = Math.min(recipient.maxBody, recipient.body + amount(effect.amount));
      return;
    case "miss_turns":
      recipient.missTurns += effect.turns;
      return;
    case "sleep_with_mind_save":
      if (!mindRoll(recipient, effect.saveTarget ?? 6)) recipient.wakeOn = effect.saveTarget ?? 6;
      return;
    case "next_attack_dice":
      return strike(effect.dice, recipient);
    case "extra_attack":
      user.extraAttacks += effect.attacks;
      return;
    case "status_modifier":
      return addModifier(recipient, entry.id, effect);
    default:
      throw new Error(`unknown effect ${effect.type}`);
  }
}

function wanted(entry, user, recipient, target, allies) {
  switch (entry.useWhen) {
    case "has_attack_target": return distance(user, target) <= user.reach;
    case "out_of_range": return distance(user, target) > user.reach;
    case "self_missing_body": return missing(user) >= entry.minMissing;
    case "ally_missing_body": return missing(mostWounded(user, allies, entry.range)) >= entry.minMissing;
    case "not_buffed": return !recipient.modifiers.some((m) => m.id === entry.id);
    default: return true;
  }
}

// Uses the first usable entry; returns whether that ended the turn.
function useOne(entries, timing, user, allies, enemies) {
  if (!entries.length) return false;
  const target = weakest(enemies);
  for (const entry of entries) {
    if (!entry.left || entry.timing !== timing) continue;
    let recipient = user;
    if (entry.target === "enemy") recipient = target;
    else if (entry.target === "ally_or_self" && entry.heals) recipient = mostWounded(user, allies, entry.range);
    if (distance(user, recipient) > entry.range) continue;
    if (entry.sleeps && (recipient.mind === 0 || recipient.wakeOn)) continue;
    if (!wanted(entry, user, recipient, target, allies)) continue;
    entry.left--;
    for (const effect of entry.effects) if (recipient.body > 0) apply(effect, entry, user, recipient);
    return entry.consumesAction || user.body === 0 || weakest(enemies) === null;
  }
  return false;
}

function advance(fighter, target) {
  let squares = fighter.moveDice ? 0 : fighter.move;
  for (let i = 0; i < fighter.moveDice; i++) squares += d6();
  for (const m of fighter.modifiers) squares *= m.move;
  const steps = Math.min(Math.floor(squares), distance(fighter, target) - fighter.reach);
  fighter.position += target.position > fighter.position ? steps : -steps;
  expire(fighter, "next_move");
}

function attack(fighter, target) {
  for (const weapon of fighter.weapons) {
    if (weapon.range < distance(fighter, target)) continue;
    let dice = weapon.dice;
    for (const m of fighter.modifiers) dice += m.attack;
    strike(dice, target);
    return expire(fighter, "next_attack");
  }
}

function act(fighter, allies, enemies) {
  if (fighter.missTurns) {
    fighter.missTurns--;
    return;
  }
  if (fighter.wakeOn && !mindRoll(fighter, fighter.wakeOn)) return;
  fighter.wakeOn = fighter.extraAttacks = 0;
  if (useOne(fighter.items, "action", fighter, allies, enemies)) return;
  if (useOne(fighter.skills, "action", fighter, allies, enemies)) return;
  let target = weakest(enemies);
  if (distance(fighter, target) > fighter.reach) advance(fighter, target);
  if (distance(fighter, target) <= fighter.reach) {
    if (useOne(fighter.items, "before_attack", fighter, allies, enemies)) return;
    if (useOne(fighter.skills, "before_attack", fighter, allies, enemies)) return;
  }
  for (let i = 0; i <= fighter.extraAttacks && (target = weakest(enemies)); i++) attack(fighter, target);
}

function fight(teams, everyone, start, roundLimit, totals) {
  for (const f of everyone) {
    f.body = f.maxBody;
    f.position = f.team * start;
    f.missTurns = f.wakeOn = 0;
    if (f.modifiers.length) f.modifiers = [];
    for (const entry of f.items) entry.left = entry.uses;
    for (const entry of f.skills) entry.left = entry.uses;
  }
  for (let round = 0; round < roundLimit; round++) {
    totals.rounds++;
    for (const f of everyone) {
      if (f.body === 0) continue;
      act(f, teams[f.team], teams[1 - f.team]);
      if (f.modifiers.length) f.modifiers = f.modifiers.filter((m) => m.duration !== "turns" || --m.turns > 0);
      if (weakest(teams[1 - f.team]) === null) return f.team;
      if (f.body === 0 && weakest(teams[f.team]) === null) return 1 - f.team;
    }
  }
  return 2;
}

const config = JSON.parse(require("fs").readFileSync(process.argv[2], "utf8"));
const iterations = Number(process.argv[3]);
const { distance: start = 1, roundLimit = 100 } = config.controls ?? {};
const teams = config.teams.map((cards, team) => cards.map((card) => prepareFighter(card, team, config)));
const everyone = teams.flat();
const totals = { rounds: 0, outcomes: [0, 0, 0], bodyLost: [0, 0] };
const began = performance.now();
for (let i = 0; i < iterations; i++) {
  totals.outcomes[fight(teams, everyone, DISTANCES[start] ?? start, roundLimit, totals)]++;
  for (const f of everyone) totals.bodyLost[f.team] += missing(f);
}
console.log(JSON.stringify({
  iterations,
  seconds: (performance.now() - began) / 1000,
  draws: totals.outcomes[2],
  mean_rounds: totals.rounds / iterations,
  teams: [0, 1].map((t) => ({ wins: totals.outcomes[t], mean_body_lost: totals.bodyLost[t] / iterations })),
}));
