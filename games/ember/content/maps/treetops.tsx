<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="treetops" tilewidth="48" tileheight="56" tilecount="6" columns="6">
 <image source="../assets/tiles/treetops.png" width="288" height="56"/>
</tileset>
