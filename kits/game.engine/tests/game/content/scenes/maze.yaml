title: The maze
