<?xml version="1.0" encoding="UTF-8"?>
<tileset name="sample" tilewidth="2" tileheight="2" tilecount="2" columns="2" objectalignment="bottom">
 <properties>
  <property name="biome" value="cave"/>
 </properties>
 <image source="sample.png" width="4" height="2"/>
 <tile id="1" type="Crate">
  <properties>
   <property name="breaks" type="bool" value="true"/>
   <property name="weight" type="float" value="9"/>
  </properties>
 </tile>
</tileset>
