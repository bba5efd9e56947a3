<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="wood" tilewidth="16" tileheight="16" tilecount="96" columns="16">
 <image source="../assets/tiles/wood.png" width="256" height="96"/>
 <tile id="36" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="37" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="38" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,8 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="39" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="16,8 16,16 8,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="40" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 16,8 16,16 8,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="41" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,16 8,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="42" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 8,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="43" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="8,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="44" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 8,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="45" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,8 8,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="46" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,8 8,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="47" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="16,8 16,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="48" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 16,8 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="49" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="50" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="51" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="51" duration="420"/>
   <frame tileid="52" duration="420"/>
   <frame tileid="53" duration="420"/>
   <frame tileid="52" duration="420"/>
  </animation>
 </tile>
 <tile id="52" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="53" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="54" type="thicket">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="55" type="thicket">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="56" type="thicket">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,8 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="57" type="thicket">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="16,8 16,16 8,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="58" type="thicket">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 16,8 16,16 8,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="59" type="thicket">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,16 8,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="60" type="thicket">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 8,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="61" type="thicket">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="8,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="62" type="thicket">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 8,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="63" type="thicket">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,8 8,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="64" type="thicket">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,8 8,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="65" type="thicket">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="16,8 16,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="66" type="thicket">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 16,8 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="67" type="thicket">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="68" type="thicket">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="69" type="trunk">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="5,7 11,7 13,11 11,15 5,15 3,11"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="70" type="rock">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="4,7 12,7 15,11 12,15 4,15 1,11"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="71" type="stump">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="5,8 11,8 14,12 11,15 5,15 2,12"/>
   </object>
  </objectgroup>
 </tile>
 <wangsets>
  <wangset name="drift" type="corner" tile="-1">
   <wangcolor name="drift" color="#d6dbf4" tile="-1" probability="1"/>
   <wangtile tileid="6" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="7" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="8" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="9" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="10" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="11" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="12" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="13" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="14" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="15" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="16" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="17" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="18" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="19" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="20" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="path" type="corner" tile="-1">
   <wangcolor name="path" color="#9a98cf" tile="-1" probability="1"/>
   <wangtile tileid="21" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="22" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="23" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="24" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="25" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="26" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="27" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="28" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="29" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="30" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="31" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="32" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="33" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="34" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="35" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="pond" type="corner" tile="-1">
   <wangcolor name="pond" color="#29447f" tile="-1" probability="1"/>
   <wangtile tileid="36" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="37" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="38" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="39" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="40" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="41" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="42" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="43" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="44" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="45" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="46" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="47" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="48" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="49" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="50" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="thicket" type="corner" tile="-1">
   <wangcolor name="thicket" color="#17394a" tile="-1" probability="1"/>
   <wangtile tileid="54" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="55" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="56" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="57" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="58" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="59" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="60" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="61" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="62" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="63" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="64" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="65" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="66" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="67" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="68" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
 </wangsets>
</tileset>
