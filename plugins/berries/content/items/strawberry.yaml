title: strawberry.title
description: strawberry.about
price: 28
tags: [produce, food]
data: {stamina: 10}
spriteRef: strawberry
