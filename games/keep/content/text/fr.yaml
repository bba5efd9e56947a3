game: {title: Le Donjon des Mouettes, tagline: "Un fanal éteint, une tempête, et une oie."}
menu:
  play: Jouer
  load: Charger
  save: Sauvegarder
  settings: Réglages
  satchel: Besace
  loading: Chargement…
  pause: Pause
  paused: En pause
  resume: Reprendre
  continue: Continuer
  use: Agir
  empty: Rien que des miettes.
  language: Langue
  volume: Volume
  hints: "{input:up}{input:left}{input:down}{input:right} Marcher · {input:interact} Agir"
  open-satchel: "{input:satchel} Besace"
  open-pause: "{input:pause} Pause"
  skip: Passer
  back: Retour
  finish: Retour au titre
  sure: Quitter cette partie ? Ce qui n'est pas sauvegardé risque d'être perdu.
  controls: Commandes
  get-up: Se relever
  english: English
  french: Français
  silent: Sans le son
  soft: Doux
  loud: Fort
places: {courtyard: La cour, cellar: La cave, keep: Le donjon}
intro:
  storm: La tempête s'est levée au crépuscule. Tous les bateaux étaient en mer.
  dark: Puis le fanal du Donjon des Mouettes s'est éteint.
  you: Tu es Wren, et tu apprends le métier d'allumeuse depuis mardi.
story:
  arrival: La vieille Maud est assise près du puits, l'air contrarié.
  ready: Tu as l'huile et le feu. Au donjon !
  lit: Le fanal rugit. Tout en bas, une à une, les voiles virent vers le port.
quest:
  title: Le fanal éteint
  text: Rallume le fanal avant que les bateaux n'atteignent les récifs.
  tinderbox: Parler à Maud
  key: Trouver la clé de la cave
  oil: Rapporter de l'huile de la cave
  bells: Ouvrir la salle du fanal
  light: Allumer le fanal
  pearls: Retrouver les perles du gouverneur
items:
  apple: {title: Pomme, text: Rend un cœur. Les oies en raffolent.}
  bread: {title: Pain, text: Rend trois cœurs.}
  key: {title: Clé de la cave, text: Un peu picorée.}
  oil: {title: Huile de lampe, text: De quoi tenir une longue nuit.}
  pearl: {title: Perle, text: Du collier de l'ancien gouverneur.}
  tinderbox: {title: Briquet, text: Maud compte le revoir.}
maud:
  name: Maud
  greeting: Quarante ans que je monte ces marches, et ce soir je me tords la cheville. À toi de l'allumer, Wren.
  accept: Dites-moi quoi faire.
  refuse: Moi ? Dans le noir ?
  scolding: Il fait plus noir dans un bateau. Reviens quand tu auras trouvé ton courage.
  errand: Prends mon briquet. Il te faut aussi de l'huile, et elle est sous clé à la cave.
  questions: Autre chose ? Fais vite.
  ask-key: Où est la clé ?
  key: Demande à l'oie. Elle vendrait ses œufs pour une pomme.
  ask-cellar: La cave est-elle sûre ?
  cellar: Tout à fait, si tu surveilles les piques et évites les dalles fendues. Le puits soignera le reste.
  ask-keep: Qu'y a-t-il dans le donjon ?
  keep: Trois cloches et feu le gouverneur. Sonne-les, et ne t'approche pas de lui.
  bye: J'y vais.
  proud: Tous les bateaux sont rentrés. Garde le briquet, allumeuse.
guard:
  name: Sergent Pique
  orders: Personne ne monte sans huile ni feu. Ordre du gouverneur, qui n'est mort que depuis un an.
  pass: Monte donc. Salue le gouverneur de ma part, de loin.
plaque:
  name: Une plaque usée
  rhyme: D'abord le soleil s'endort, puis une étoile sort. Enfin la lune luit sur le port.
goose:
  pecks: L'oie te pince, et fort. Elle a l'air affamée.
  fed: L'oie prend ta pomme et se dandine vers la mare.
  content: Couac.
tree:
  shaken: Tu secoues l'arbre et attrapes une pomme.
  enough: Une pomme à la fois.
satchel: {gained: "Dans ta besace : {event.item|items.*.title} ({event.count})"}
chest: {empty: Le coffre est vide.}
well: {drink: L'eau fraîche te remet d'aplomb.}
door:
  locked: La porte de la cave est fermée à clé.
  unlocked: La clé tourne. Des marches descendent dans le noir.
gate: {barred: "« Pas sans huile ni feu ! » crie le sergent."}
cellar:
  spikes: Des piques !
  darts: La dalle fendue s'enfonce, et des fléchettes jaillissent du mur !
  bridge: Des chaînes grincent, et un pont sort de l'eau.
ghost: {chill: Feu le gouverneur te glace jusqu'aux os.}
bells:
  sun: La cloche du soleil gronde.
  star: La cloche de l'étoile tinte juste.
  moon: La cloche de la lune chante, et la salle du fanal s'ouvre.
  wrong: La cloche sonne faux, et tout se tait.
  shut: Trois cordes de cloche retiennent la herse.
fallen:
  title: Tout devient noir
  text: Quelqu'un te traîne par le col en pestant contre les apprenties.
  woken: Tu te réveilles près du puits, trempée. Maud repose le seau.
credits:
  title: Le fanal brûle
  home: À l'aube, tous les bateaux étaient rentrés.
  score: "Perles trouvées : {quests.beacon.objectives.pearls} sur 3. Seaux d'eau : {story.falls}."
  thanks: Fait avec Kithost. Merci d'avoir joué.

# Kithost's own words. `kithost messages games/keep --missing fr` lists those that are left.
kithost:
  page: {tap: Toucher, stick: Stick, sure: Vous confirmez ?, cancel: Annuler}
  options: {title: Options, volume: Volume, language: Langue, "on": Oui, "off": Non}
  controls:
    title: Commandes
    help: Choisissez-en une pour changer sa touche ou son bouton.
    press: Appuyez sur la nouvelle touche ou sur un bouton de la manette.
    wait: Pour ne rien changer, appuyez sur Échap ou attendez.
    no-key: Aucune touche
    gamepad: "Manette : {buttons}"
    shared: "Partagée avec {others}"
    taken: "{input} sert déjà pour {others}."
    move: "Ne l'utiliser que pour {action}"
    share: L'utiliser pour les deux
    unusable: Cette touche ne peut pas servir.
    reset: Tout rétablir
    reset-sure: Les touches et les boutons seront comme au départ.
    back: Retour
    up: Haut
    down: Bas
    left: Gauche
    right: Droite
  saves:
    new-game-sure: Vous recommencerez au début. Peu à peu, les nouvelles sauvegardes automatiques remplaceront les anciennes.
    load-sure: Vous allez quitter la partie en cours.
    load-it: Charger
    title: Parties enregistrées
    welcome: Bon retour
    stopped: Le jeu s'est arrêté
    continue: Continuer
    new-game: Nouvelle partie
    resume: Retour au jeu
    back: Retour
    none: Rien n'est encore enregistré.
    load: Charger une partie
    others: Autres parties
    earlier: Parties plus anciennes
    autosave: Sauvegarde automatique
    quick: Sauvegarde rapide
    download: Télécharger une partie
    download-now: La partie en cours
    upload: Charger un fichier
  host: {saved: Partie enregistrée., no-save: Aucune partie n'est enregistrée.}
  start: {loading: Chargement…}
  web: {progress: "Chargement… {percent} %"}
  input: {Space: Espace, Enter: Entrée, Escape: Échap, Backspace: Retour arrière, primary: Clic}
