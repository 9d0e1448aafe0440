<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="units" tilewidth="48" tileheight="48" tilecount="57" columns="19" objectalignment="center">
 <image source="units.png" width="912" height="144"/>
 <tile id="12" type="flag">
  <properties>
   <property name="side" type="int" value="0"/>
  </properties>
 </tile>
 <tile id="19" type="infantry">
  <properties>
   <property name="side" type="int" value="1"/>
  </properties>
 </tile>
 <tile id="21" type="tank">
  <properties>
   <property name="side" type="int" value="1"/>
  </properties>
 </tile>
 <tile id="23" type="boat">
  <properties>
   <property name="side" type="int" value="1"/>
  </properties>
 </tile>
 <tile id="25" type="flier">
  <properties>
   <property name="side" type="int" value="1"/>
  </properties>
 </tile>
 <tile id="27" type="tower">
  <properties>
   <property name="side" type="int" value="1"/>
  </properties>
 </tile>
 <tile id="29" type="base">
  <properties>
   <property name="side" type="int" value="1"/>
  </properties>
 </tile>
 <tile id="31" type="flag">
  <properties>
   <property name="side" type="int" value="1"/>
  </properties>
 </tile>
 <tile id="38" type="infantry">
  <properties>
   <property name="side" type="int" value="2"/>
  </properties>
 </tile>
 <tile id="40" type="tank">
  <properties>
   <property name="side" type="int" value="2"/>
  </properties>
 </tile>
 <tile id="42" type="boat">
  <properties>
   <property name="side" type="int" value="2"/>
  </properties>
 </tile>
 <tile id="44" type="flier">
  <properties>
   <property name="side" type="int" value="2"/>
  </properties>
 </tile>
 <tile id="46" type="tower">
  <properties>
   <property name="side" type="int" value="2"/>
  </properties>
 </tile>
 <tile id="48" type="base">
  <properties>
   <property name="side" type="int" value="2"/>
  </properties>
 </tile>
 <tile id="50" type="flag">
  <properties>
   <property name="side" type="int" value="2"/>
  </properties>
 </tile>
</tileset>
