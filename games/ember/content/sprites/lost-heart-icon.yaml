{image: ui/icons.png, size: [12, 12], cell: [1, 0]}
