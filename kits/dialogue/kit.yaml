id: dialogue
version: 1.0.0
summary: Branching conversations made of nodes and choices.
library: dialogue
abi: "1.0"
requires: {game.engine: "^1.0"}
tolerant: true

content:
  dialogue:
    summary: A conversation's lines, and the answers that a player can choose.
    folder: dialogues
    schema:
      required: [start, nodes]
      keys:
        speaker: {type: string, description: The speaker of nodes that name none. The default is the target's name.}
        start: &way
          description: The node to go to, or a list of node ids and {if, node}. The first whose conditions are true is used.
          type: [string, array]
          minItems: 1
          items:
            type: [string, object]
            required: [node]
            keys: {if: {}, node: {type: string}}
        nodes:
          description: The nodes of the conversation, by id.
          type: object
          minProperties: 1
          propertyNames: {minLength: 1, defines: dialogue-node}
          additionalProperties:
            keys:
              text: {type: string, description: "The line, as text or a localisation key. A node with no text and no choices continues at once."}
              speaker: {type: string}
              if: {description: "Conditions. If they are false, the node is skipped."}
              then: {description: Actions that run when the node is reached.}
              next: *way
              choices:
                description: The answers that a player can choose.
                type: array
                items:
                  required: [id, text]
                  keys:
                    id: {type: string, minLength: 1, defines: dialogue-choice}
                    text: {type: string}
                    if: {description: "Conditions. If they are false, the choice is not offered."}
                    then: {description: Actions that run when the choice is made.}
                    next: *way
names: {dialogue-node: {strict: true}, dialogue-choice: {}}
moddable:
  [dialogue, start_dialogue, choose, continue_dialogue, end_dialogue, before-dialogue-start, before-dialogue-node,
   before-dialogue-choice, before-dialogue-end]

state:
  id: {type: name, summary: The dialogue of the conversation that advanced most recently. Empty if there is no conversation.}
  node: {type: name, mentions: dialogue-node}
  target: entity
  actor: entity
  others:
    summary: The conversations of other actors.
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
    summary: A choice has been made, and all its actions have run.
    fields: &choice {dialogue: *dialogue, node: *node_name, choice: {type: name, mentions: dialogue-choice}, target: entity, actor: entity}
    narrate: "{dialogue}: the answer is {choice}"
  dialogue-end:
    summary: A conversation has ended.
    fields: &end
      dialogue: *dialogue
      node: *node_name
      reason: {type: name, enum: [finished, left, replaced, interrupted]}
      target: entity
      actor: entity

hooks:
  before-dialogue-start:
    summary: Runs before a conversation begins. Can change `dialogue`, or cancel.
    fields: {dialogue: {type: name, refersTo: dialogue, mutable: true}, target: entity, actor: entity}
  before-dialogue-node:
    summary: Runs before a node is reached. Can change `node`, or cancel to skip the node.
    fields: {dialogue: *dialogue, from: *node_name, node: {type: name, mentions: dialogue-node, mutable: true}, target: entity, actor: entity}
  before-dialogue-choice: {summary: Runs before a choice is made. Can cancel the choice., fields: *choice}
  before-dialogue-end: {summary: Runs before a verb ends a conversation. Can cancel that verb., fields: *end}

verbs:
  start_dialogue:
    summary: Begins a conversation for the actor, replacing the actor's current one.
    primary: dialogue
    args:
      dialogue: *dialogue
      target: {type: entity, optional: true, summary: "The entity spoken to, which is `self` in the dialogue's rules. The default is the calling rule's `self`."}
    refusals:
      no-such-dialogue: A hook chose a dialogue that does not exist.
      nothing-to-say: No node in `start` has conditions that are true.
      no-such-actor: The actor no longer exists.
      too-deep: Dialogue actions have started or advanced conversations recursively, 8 levels deep.
      cancelled: A hook cancelled the action.
  choose:
    summary: Picks a choice, and returns true if all its actions ran. Otherwise the conversation stays at the node.
    player: true
    primary: choice
    args: {choice: {type: name, mentions: dialogue-choice}}
    result: bool
    refusals:
      not-talking: The actor is not in a conversation.
      no-such-choice: The current node has no choice with this id.
      choice-unavailable: The choice's conditions are false.
      too-deep: Dialogue actions have started or advanced conversations recursively, 8 levels deep.
      cancelled: A hook cancelled the action.
  continue_dialogue:
    summary: Advances from a node that offers no choice. After the last node, it ends the conversation.
    player: true
    refusals:
      not-talking: The actor is not in a conversation.
      must-choose: The current node offers choices, so use `choose`.
      too-deep: Dialogue actions have started or advanced conversations recursively, 8 levels deep.
      cancelled: A hook cancelled the action.
  end_dialogue:
    summary: Ends the actor's conversation.
    player: true
    refusals: {not-talking: The actor is not in a conversation., cancelled: A hook cancelled the action.}
  in_dialogue:
    kind: condition
    summary: True if the actor is in a conversation, optionally of the given dialogue.
    primary: dialogue
    args: {dialogue: {type: name, refersTo: dialogue, optional: true}}
  get_dialogue:
    kind: query
    personal: true
    player: true
    summary: Returns the actor's current line and available choices, in the user's language.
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
  tidy: {phase: late-update, summary: Ends conversations whose actor or target no longer exists.}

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
  dangling-node: "`start` or `next` names a node that does not exist."
  unreachable-node: "Warning: nothing leads to a node, or it is only listed after a node that is always taken."
  duplicate-choice: Two choices of one node have the same id.
  dialogue-loop: "Warning during play: a conversation was interrupted after 1,000 nodes in a row with no text."
  missing-content: "Warning: no panel shows the dialogues, or a saved conversation was ended because its node no longer exists."
