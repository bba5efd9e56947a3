{image: ui/icons.png, size: [12, 12], cell: [2, 0]}
