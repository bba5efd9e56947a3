{image: ui/icons.png, size: [12, 12], cell: [3, 0]}
