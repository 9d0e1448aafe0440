<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="land" tilewidth="16" tileheight="16" tilecount="282" columns="47">
 <image source="land.png" width="752" height="96"/>
 <tile id="8" type="forest"/>
 <tile id="9" type="forest"/>
 <tile id="10" type="forest"/>
 <tile id="11" type="forest"/>
 <tile id="12" type="bridge"/>
 <tile id="13" type="bridge"/>
 <tile id="14" type="bridge"/>
 <tile id="15" type="teleporter">
  <animation>
   <frame tileid="15" duration="130"/>
   <frame tileid="16" duration="130"/>
   <frame tileid="17" duration="130"/>
   <frame tileid="18" duration="130"/>
  </animation>
 </tile>
 <tile id="19" type="road"/>
 <tile id="20" type="road"/>
 <tile id="21" type="road"/>
 <tile id="47" type="road"/>
 <tile id="48" type="road"/>
 <tile id="49" type="road"/>
 <tile id="50" type="road"/>
 <tile id="51" type="road"/>
 <tile id="52" type="road"/>
 <tile id="53" type="road"/>
 <tile id="54" type="road"/>
 <tile id="55" type="road"/>
 <tile id="56" type="road"/>
 <tile id="57" type="road"/>
 <tile id="58" type="road"/>
 <tile id="59" type="road"/>
 <tile id="60" type="road"/>
 <tile id="61" type="road"/>
 <tile id="62" type="road"/>
 <tile id="63" type="road"/>
 <tile id="64" type="road"/>
 <tile id="65" type="road"/>
 <tile id="66" type="road"/>
 <tile id="67" type="road"/>
 <tile id="68" type="road"/>
 <tile id="69" type="road"/>
 <tile id="70" type="road"/>
 <tile id="71" type="road"/>
 <tile id="72" type="road"/>
 <tile id="73" type="road"/>
 <tile id="74" type="road"/>
 <tile id="75" type="road"/>
 <tile id="76" type="road"/>
 <tile id="77" type="road"/>
 <tile id="78" type="road"/>
 <tile id="79" type="road"/>
 <tile id="80" type="road"/>
 <tile id="81" type="road"/>
 <tile id="82" type="road"/>
 <tile id="83" type="road"/>
 <tile id="84" type="road"/>
 <tile id="85" type="road"/>
 <tile id="86" type="road"/>
 <tile id="87" type="road"/>
 <tile id="88" type="road"/>
 <tile id="89" type="road"/>
 <tile id="90" type="road"/>
 <tile id="91" type="road"/>
 <tile id="92" type="road"/>
 <tile id="93" type="road"/>
 <tile id="94" type="rock"/>
 <tile id="95" type="rock"/>
 <tile id="96" type="rock"/>
 <tile id="97" type="rock"/>
 <tile id="98" type="rock"/>
 <tile id="99" type="rock"/>
 <tile id="100" type="rock"/>
 <tile id="101" type="rock"/>
 <tile id="102" type="rock"/>
 <tile id="103" type="rock"/>
 <tile id="104" type="rock"/>
 <tile id="105" type="rock"/>
 <tile id="106" type="rock"/>
 <tile id="107" type="rock"/>
 <tile id="108" type="rock"/>
 <tile id="109" type="rock"/>
 <tile id="110" type="rock"/>
 <tile id="111" type="rock"/>
 <tile id="112" type="rock"/>
 <tile id="113" type="rock"/>
 <tile id="114" type="rock"/>
 <tile id="115" type="rock"/>
 <tile id="116" type="rock"/>
 <tile id="117" type="rock"/>
 <tile id="118" type="rock"/>
 <tile id="119" type="rock"/>
 <tile id="120" type="rock"/>
 <tile id="121" type="rock"/>
 <tile id="122" type="rock"/>
 <tile id="123" type="rock"/>
 <tile id="124" type="rock"/>
 <tile id="125" type="rock"/>
 <tile id="126" type="rock"/>
 <tile id="127" type="rock"/>
 <tile id="128" type="rock"/>
 <tile id="129" type="rock"/>
 <tile id="130" type="rock"/>
 <tile id="131" type="rock"/>
 <tile id="132" type="rock"/>
 <tile id="133" type="rock"/>
 <tile id="134" type="rock"/>
 <tile id="135" type="rock"/>
 <tile id="136" type="rock"/>
 <tile id="137" type="rock"/>
 <tile id="138" type="rock"/>
 <tile id="139" type="rock"/>
 <tile id="140" type="rock"/>
 <tile id="141" type="water">
  <animation>
   <frame tileid="141" duration="500"/>
   <frame tileid="188" duration="500"/>
   <frame tileid="235" duration="500"/>
   <frame tileid="188" duration="500"/>
  </animation>
 </tile>
 <tile id="142" type="water">
  <animation>
   <frame tileid="142" duration="500"/>
   <frame tileid="189" duration="500"/>
   <frame tileid="236" duration="500"/>
   <frame tileid="189" duration="500"/>
  </animation>
 </tile>
 <tile id="143" type="water">
  <animation>
   <frame tileid="143" duration="500"/>
   <frame tileid="190" duration="500"/>
   <frame tileid="237" duration="500"/>
   <frame tileid="190" duration="500"/>
  </animation>
 </tile>
 <tile id="144" type="water">
  <animation>
   <frame tileid="144" duration="500"/>
   <frame tileid="191" duration="500"/>
   <frame tileid="238" duration="500"/>
   <frame tileid="191" duration="500"/>
  </animation>
 </tile>
 <tile id="145" type="water">
  <animation>
   <frame tileid="145" duration="500"/>
   <frame tileid="192" duration="500"/>
   <frame tileid="239" duration="500"/>
   <frame tileid="192" duration="500"/>
  </animation>
 </tile>
 <tile id="146" type="water">
  <animation>
   <frame tileid="146" duration="500"/>
   <frame tileid="193" duration="500"/>
   <frame tileid="240" duration="500"/>
   <frame tileid="193" duration="500"/>
  </animation>
 </tile>
 <tile id="147" type="water">
  <animation>
   <frame tileid="147" duration="500"/>
   <frame tileid="194" duration="500"/>
   <frame tileid="241" duration="500"/>
   <frame tileid="194" duration="500"/>
  </animation>
 </tile>
 <tile id="148" type="water">
  <animation>
   <frame tileid="148" duration="500"/>
   <frame tileid="195" duration="500"/>
   <frame tileid="242" duration="500"/>
   <frame tileid="195" duration="500"/>
  </animation>
 </tile>
 <tile id="149" type="water">
  <animation>
   <frame tileid="149" duration="500"/>
   <frame tileid="196" duration="500"/>
   <frame tileid="243" duration="500"/>
   <frame tileid="196" duration="500"/>
  </animation>
 </tile>
 <tile id="150" type="water">
  <animation>
   <frame tileid="150" duration="500"/>
   <frame tileid="197" duration="500"/>
   <frame tileid="244" duration="500"/>
   <frame tileid="197" duration="500"/>
  </animation>
 </tile>
 <tile id="151" type="water">
  <animation>
   <frame tileid="151" duration="500"/>
   <frame tileid="198" duration="500"/>
   <frame tileid="245" duration="500"/>
   <frame tileid="198" duration="500"/>
  </animation>
 </tile>
 <tile id="152" type="water">
  <animation>
   <frame tileid="152" duration="500"/>
   <frame tileid="199" duration="500"/>
   <frame tileid="246" duration="500"/>
   <frame tileid="199" duration="500"/>
  </animation>
 </tile>
 <tile id="153" type="water">
  <animation>
   <frame tileid="153" duration="500"/>
   <frame tileid="200" duration="500"/>
   <frame tileid="247" duration="500"/>
   <frame tileid="200" duration="500"/>
  </animation>
 </tile>
 <tile id="154" type="water">
  <animation>
   <frame tileid="154" duration="500"/>
   <frame tileid="201" duration="500"/>
   <frame tileid="248" duration="500"/>
   <frame tileid="201" duration="500"/>
  </animation>
 </tile>
 <tile id="155" type="water">
  <animation>
   <frame tileid="155" duration="500"/>
   <frame tileid="202" duration="500"/>
   <frame tileid="249" duration="500"/>
   <frame tileid="202" duration="500"/>
  </animation>
 </tile>
 <tile id="156" type="water">
  <animation>
   <frame tileid="156" duration="500"/>
   <frame tileid="203" duration="500"/>
   <frame tileid="250" duration="500"/>
   <frame tileid="203" duration="500"/>
  </animation>
 </tile>
 <tile id="157" type="water">
  <animation>
   <frame tileid="157" duration="500"/>
   <frame tileid="204" duration="500"/>
   <frame tileid="251" duration="500"/>
   <frame tileid="204" duration="500"/>
  </animation>
 </tile>
 <tile id="158" type="water">
  <animation>
   <frame tileid="158" duration="500"/>
   <frame tileid="205" duration="500"/>
   <frame tileid="252" duration="500"/>
   <frame tileid="205" duration="500"/>
  </animation>
 </tile>
 <tile id="159" type="water">
  <animation>
   <frame tileid="159" duration="500"/>
   <frame tileid="206" duration="500"/>
   <frame tileid="253" duration="500"/>
   <frame tileid="206" duration="500"/>
  </animation>
 </tile>
 <tile id="160" type="water">
  <animation>
   <frame tileid="160" duration="500"/>
   <frame tileid="207" duration="500"/>
   <frame tileid="254" duration="500"/>
   <frame tileid="207" duration="500"/>
  </animation>
 </tile>
 <tile id="161" type="water">
  <animation>
   <frame tileid="161" duration="500"/>
   <frame tileid="208" duration="500"/>
   <frame tileid="255" duration="500"/>
   <frame tileid="208" duration="500"/>
  </animation>
 </tile>
 <tile id="162" type="water">
  <animation>
   <frame tileid="162" duration="500"/>
   <frame tileid="209" duration="500"/>
   <frame tileid="256" duration="500"/>
   <frame tileid="209" duration="500"/>
  </animation>
 </tile>
 <tile id="163" type="water">
  <animation>
   <frame tileid="163" duration="500"/>
   <frame tileid="210" duration="500"/>
   <frame tileid="257" duration="500"/>
   <frame tileid="210" duration="500"/>
  </animation>
 </tile>
 <tile id="164" type="water">
  <animation>
   <frame tileid="164" duration="500"/>
   <frame tileid="211" duration="500"/>
   <frame tileid="258" duration="500"/>
   <frame tileid="211" duration="500"/>
  </animation>
 </tile>
 <tile id="165" type="water">
  <animation>
   <frame tileid="165" duration="500"/>
   <frame tileid="212" duration="500"/>
   <frame tileid="259" duration="500"/>
   <frame tileid="212" duration="500"/>
  </animation>
 </tile>
 <tile id="166" type="water">
  <animation>
   <frame tileid="166" duration="500"/>
   <frame tileid="213" duration="500"/>
   <frame tileid="260" duration="500"/>
   <frame tileid="213" duration="500"/>
  </animation>
 </tile>
 <tile id="167" type="water">
  <animation>
   <frame tileid="167" duration="500"/>
   <frame tileid="214" duration="500"/>
   <frame tileid="261" duration="500"/>
   <frame tileid="214" duration="500"/>
  </animation>
 </tile>
 <tile id="168" type="water">
  <animation>
   <frame tileid="168" duration="500"/>
   <frame tileid="215" duration="500"/>
   <frame tileid="262" duration="500"/>
   <frame tileid="215" duration="500"/>
  </animation>
 </tile>
 <tile id="169" type="water">
  <animation>
   <frame tileid="169" duration="500"/>
   <frame tileid="216" duration="500"/>
   <frame tileid="263" duration="500"/>
   <frame tileid="216" duration="500"/>
  </animation>
 </tile>
 <tile id="170" type="water">
  <animation>
   <frame tileid="170" duration="500"/>
   <frame tileid="217" duration="500"/>
   <frame tileid="264" duration="500"/>
   <frame tileid="217" duration="500"/>
  </animation>
 </tile>
 <tile id="171" type="water">
  <animation>
   <frame tileid="171" duration="500"/>
   <frame tileid="218" duration="500"/>
   <frame tileid="265" duration="500"/>
   <frame tileid="218" duration="500"/>
  </animation>
 </tile>
 <tile id="172" type="water">
  <animation>
   <frame tileid="172" duration="500"/>
   <frame tileid="219" duration="500"/>
   <frame tileid="266" duration="500"/>
   <frame tileid="219" duration="500"/>
  </animation>
 </tile>
 <tile id="173" type="water">
  <animation>
   <frame tileid="173" duration="500"/>
   <frame tileid="220" duration="500"/>
   <frame tileid="267" duration="500"/>
   <frame tileid="220" duration="500"/>
  </animation>
 </tile>
 <tile id="174" type="water">
  <animation>
   <frame tileid="174" duration="500"/>
   <frame tileid="221" duration="500"/>
   <frame tileid="268" duration="500"/>
   <frame tileid="221" duration="500"/>
  </animation>
 </tile>
 <tile id="175" type="water">
  <animation>
   <frame tileid="175" duration="500"/>
   <frame tileid="222" duration="500"/>
   <frame tileid="269" duration="500"/>
   <frame tileid="222" duration="500"/>
  </animation>
 </tile>
 <tile id="176" type="water">
  <animation>
   <frame tileid="176" duration="500"/>
   <frame tileid="223" duration="500"/>
   <frame tileid="270" duration="500"/>
   <frame tileid="223" duration="500"/>
  </animation>
 </tile>
 <tile id="177" type="water">
  <animation>
   <frame tileid="177" duration="500"/>
   <frame tileid="224" duration="500"/>
   <frame tileid="271" duration="500"/>
   <frame tileid="224" duration="500"/>
  </animation>
 </tile>
 <tile id="178" type="water">
  <animation>
   <frame tileid="178" duration="500"/>
   <frame tileid="225" duration="500"/>
   <frame tileid="272" duration="500"/>
   <frame tileid="225" duration="500"/>
  </animation>
 </tile>
 <tile id="179" type="water">
  <animation>
   <frame tileid="179" duration="500"/>
   <frame tileid="226" duration="500"/>
   <frame tileid="273" duration="500"/>
   <frame tileid="226" duration="500"/>
  </animation>
 </tile>
 <tile id="180" type="water">
  <animation>
   <frame tileid="180" duration="500"/>
   <frame tileid="227" duration="500"/>
   <frame tileid="274" duration="500"/>
   <frame tileid="227" duration="500"/>
  </animation>
 </tile>
 <tile id="181" type="water">
  <animation>
   <frame tileid="181" duration="500"/>
   <frame tileid="228" duration="500"/>
   <frame tileid="275" duration="500"/>
   <frame tileid="228" duration="500"/>
  </animation>
 </tile>
 <tile id="182" type="water">
  <animation>
   <frame tileid="182" duration="500"/>
   <frame tileid="229" duration="500"/>
   <frame tileid="276" duration="500"/>
   <frame tileid="229" duration="500"/>
  </animation>
 </tile>
 <tile id="183" type="water">
  <animation>
   <frame tileid="183" duration="500"/>
   <frame tileid="230" duration="500"/>
   <frame tileid="277" duration="500"/>
   <frame tileid="230" duration="500"/>
  </animation>
 </tile>
 <tile id="184" type="water">
  <animation>
   <frame tileid="184" duration="500"/>
   <frame tileid="231" duration="500"/>
   <frame tileid="278" duration="500"/>
   <frame tileid="231" duration="500"/>
  </animation>
 </tile>
 <tile id="185" type="water">
  <animation>
   <frame tileid="185" duration="500"/>
   <frame tileid="232" duration="500"/>
   <frame tileid="279" duration="500"/>
   <frame tileid="232" duration="500"/>
  </animation>
 </tile>
 <tile id="186" type="water">
  <animation>
   <frame tileid="186" duration="500"/>
   <frame tileid="233" duration="500"/>
   <frame tileid="280" duration="500"/>
   <frame tileid="233" duration="500"/>
  </animation>
 </tile>
 <tile id="187" type="water">
  <animation>
   <frame tileid="187" duration="500"/>
   <frame tileid="234" duration="500"/>
   <frame tileid="281" duration="500"/>
   <frame tileid="234" duration="500"/>
  </animation>
 </tile>
 <wangsets>
  <wangset name="Road" type="mixed" tile="47">
   <wangcolor name="Road" color="#cdb47c" tile="47" probability="1"/>
   <wangtile tileid="48" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="49" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="50" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="51" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="52" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="53" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="54" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="55" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="56" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="57" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="58" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="59" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="60" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="61" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="62" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="63" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="64" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="65" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="66" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="67" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="68" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="69" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="70" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="71" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="72" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="73" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="74" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="75" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="76" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="77" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="78" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="79" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="80" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="81" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="82" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="83" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="84" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="85" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="86" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="87" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="88" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="89" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="90" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="91" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="92" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="93" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
  <wangset name="Rock" type="mixed" tile="94">
   <wangcolor name="Rock" color="#9a9faa" tile="94" probability="1"/>
   <wangtile tileid="95" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="96" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="97" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="98" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="99" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="100" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="101" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="102" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="103" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="104" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="105" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="106" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="107" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="108" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="109" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="110" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="111" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="112" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="113" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="114" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="115" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="116" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="117" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="118" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="119" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="120" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="121" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="122" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="123" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="124" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="125" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="126" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="127" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="128" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="129" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="130" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="131" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="132" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="133" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="134" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="135" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="136" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="137" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="138" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="139" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="140" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
  <wangset name="Water" type="mixed" tile="141">
   <wangcolor name="Water" color="#3c8ac8" tile="141" probability="1"/>
   <wangtile tileid="142" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="143" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="144" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="145" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="146" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="147" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="148" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="149" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="150" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="151" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="152" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="153" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="154" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="155" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="156" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="157" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="158" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="159" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="160" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="161" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="162" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="163" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="164" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="165" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="166" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="167" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="168" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="169" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="170" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="171" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="172" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="173" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="174" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="175" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="176" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="177" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="178" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="179" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="180" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="181" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="182" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="183" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="184" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="185" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="186" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="187" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
 </wangsets>
</tileset>
