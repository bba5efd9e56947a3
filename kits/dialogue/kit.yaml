id: dialogue
version: 1.0.0
summary: Conversations of nodes and choices.
library: dialogue
abi: "1.0"
requires: {game.engine: "^1.0"}
tolerant: true

content:
  dialogue:
    summary: What is said, and what may be answered.
    folder: dialogues
    schema:
      required: [start, nodes]
      keys:
        speaker: {type: string, description: For nodes that name none. Else the target's name.}
        start: &way
          description: "A node, or a list of nodes and {if, node}, of which the first that holds is taken."
          type: [string, array]
          minItems: 1
          items:
            type: [string, object]
            required: [node]
            keys: {if: {}, node: {type: string}}
        nodes:
          type: object
          minProperties: 1
          propertyNames: {minLength: 1, defines: dialogue-node}
          additionalProperties:
            keys:
              text: {type: string, description: A key or text. A node with no text and no choices is passed through.}
              speaker: {type: string}
              if: {description: Unless this holds the node is passed over.}
              then: {description: Runs when the node is reached.}
              next: *way
              choices:
                type: array
                items:
                  required: [id, text]
                  keys:
                    id: {type: string, minLength: 1, defines: dialogue-choice}
                    text: {type: string}
                    if: {description: Unless this holds the choice is not offered.}
                    then: {}
                    next: *way
names: {dialogue-node: {strict: true}, dialogue-choice: {}}
moddable:
  [dialogue, start_dialogue, choose, continue_dialogue, end_dialogue, before-dialogue-start, before-dialogue-node,
   before-dialogue-choice, before-dialogue-end]

state:
  id: {type: name, summary: The dialogue of the conversation that moved last. Empty when there is none.}
  node: {type: name, mentions: dialogue-node}
  target: entity
  actor: entity
  others:
    summary: Other actors' conversations.
    type: list
    fields: {id: name, node: name, target: entity, actor: entity}

listens: [interact, despawned, scene-left, path-change]
events:
  dialogue-start:
    summary: A conversation has begun.
    fields: {dialogue: &dialogue {type: name, refersTo: dialogue}, target: entity, actor: entity}
    narrate: "the conversation {dialogue} begins"
  dialogue-node:
    summary: A conversation has reached a node.
    fields: {dialogue: *dialogue, node: &node_name {type: name, mentions: dialogue-node}, target: entity, actor: entity}
  dialogue-choice:
    summary: A choice has been made, and its actions have all run.
    fields: &choice {dialogue: *dialogue, node: *node_name, choice: {type: name, mentions: dialogue-choice}, target: entity, actor: entity}
    narrate: "{dialogue}: the answer is {choice}"
  dialogue-end:
    summary: A conversation is over.
    fields: &end
      dialogue: *dialogue
      node: *node_name
      reason: {type: name, enum: [finished, left, replaced, interrupted]}
      target: entity
      actor: entity

hooks:
  before-dialogue-start:
    summary: Can keep a conversation from beginning, or choose another dialogue.
    fields: {dialogue: {type: name, refersTo: dialogue, mutable: true}, target: entity, actor: entity}
  before-dialogue-node:
    summary: Can have a node passed over, or choose another.
    fields: {dialogue: *dialogue, from: *node_name, node: {type: name, mentions: dialogue-node, mutable: true}, target: entity, actor: entity}
  before-dialogue-choice: {summary: Can refuse a choice., fields: *choice}
  before-dialogue-end: {summary: Can refuse a verb that would end a conversation., fields: *end}

verbs:
  start_dialogue:
    summary: Begins a conversation for the actor, in place of any that they are in.
    primary: dialogue
    args:
      dialogue: *dialogue
      target: {type: entity, optional: true, summary: "The one spoken to, who is self in its rules. By default the caller's self."}
    refusals:
      no-such-dialogue: A hook chose a dialogue that the game lacks.
      nothing-to-say: No opening node holds.
      no-such-actor: The actor is dead.
      too-deep: Dialogues' actions keep calling on each other.
      cancelled: A hook said no.
  choose:
    summary: Answers, and gives whether the choice's actions all ran. If not, the node stays.
    player: true
    primary: choice
    args: {choice: {type: name, mentions: dialogue-choice}}
    result: bool
    refusals:
      not-talking: The actor is in no conversation.
      no-such-choice: The node has no such choice.
      choice-unavailable: Its conditions do not hold.
      too-deep: Dialogues' actions keep calling on each other.
      cancelled: A hook said no.
  continue_dialogue:
    summary: Goes on from a node that offers no choice, or after the last ends the conversation.
    player: true
    refusals:
      not-talking: The actor is in no conversation.
      must-choose: The node offers choices.
      too-deep: Dialogues' actions keep calling on each other.
      cancelled: A hook said no.
  end_dialogue:
    summary: Leaves the conversation.
    player: true
    refusals: {not-talking: The actor is in no conversation., cancelled: A hook said no.}
  in_dialogue:
    kind: condition
    summary: Whether the actor is in a conversation, or in one of this dialogue.
    primary: dialogue
    args: {dialogue: {type: name, refersTo: dialogue, optional: true}}
  get_dialogue:
    kind: query
    personal: true
    player: true
    summary: The actor's conversation, in the user's language, with the choices that are offered.
    result:
      fields:
        active: bool
        id: name
        node: name
        target: entity
        speaker: text
        text: text
        choices: {type: list, fields: {id: name, text: text}}

systems:
  tidy: {phase: late-update, summary: Ends the conversations of those who have died.}

resources:
  state: {query: get_dialogue}

prompts:
  write_dialogue:
    summary: Write a conversation, give it to a character, and try each branch.
    args:
      speaker: {summary: Who speaks.}
      about: {summary: "What it is about, and what it should change.", default: whatever suits them and this game}
    text: |
      Write a dialogue for ${speaker}, about ${about}.

      1. Read the game's other dialogues for their tone, and its `world` document for the variables that exist.
      2. Create the `dialogue`. Keep each node to a line or two, and give each choice an `id` and a consequence.
      3. Set `talk` on the speaker's instance or archetype. If there is none, add an instance to a scene.
      4. Call `interact` on the speaker, then `get_dialogue` and `choose`. Rewind, and try every other branch.

diagnostics:
  dangling-node: "`start` or a `next` names no node."
  unreachable-node: "A warning: nothing leads there, or only after a node that always holds."
  duplicate-choice: Two choices of a node have one id.
  dialogue-loop: "A warning in play: 1,000 nodes with no text came in a row, and the conversation was interrupted."
  missing-content: "A warning: a saved conversation's node has gone, so it has ended."
