title: strawberry.seeds
description: strawberry.aboutSeeds
price: 70
tags: [seed]
spriteRef: strawberry_seed
