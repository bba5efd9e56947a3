# This file adds French to the game's menu. Texts that it lacks stay in English.
kithost.config.berries:
  packets.title: Sachets de graines offerts par Juniper
  wetSpring.title: Un printemps plus humide
  wetSpring.description: La pluie arrose les fraises à votre place.
strawberry:
  title: Fraise
  about: Peu arrivent jusqu’à l’étal. Rend 10 points d’énergie.
  seeds: Graines de fraisier
  aboutSeeds: Printemps. Mûres en 7 jours, puis tous les 3 jours.
juniper:
  wet: Quel beau temps ! On dit que j’apporte la pluie avec moi.
  hello: Je suis Juniper. Je vais partout où poussent les fraises.
  topics: À quoi pensez-vous ?
  seeds: Pourrais-je en cultiver ?
  give: Prenez une fraise.
  bye: Au revoir.
  advice: "Prenez {config.berries.packets, plural, one {ce sachet} other {ces # sachets}}. Semez tôt au printemps, car elles donnent jusqu’à l’été. Mira en a d’autres."
  delighted: Plus sucrée que les miennes. J’essaierai de vous pardonner.
  fish: Est-ce que ça mord ?
  catfish: Attendez la pluie. Les fraises s’arrosent toutes seules, et les silures remontent.
