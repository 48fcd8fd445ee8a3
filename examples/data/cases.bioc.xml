<!DOCTYPE collection SYSTEM "BioC.dtd">
<collection><source/><date/><key/>
<document><id>101</id>
<passage><offset>0</offset><text>Gout after furosemide.</text>
<annotation id="1"><infon key="type">Disease</infon><infon key="identifier">D006073</infon>
<location offset="0" length="4"/><text>Gout</text></annotation>
<annotation id="2"><infon key="type">Chemical</infon><infon key="identifier">D005665</infon>
<location offset="11" length="10"/><text>furosemide</text></annotation></passage>
<passage><offset>23</offset><text>No breast or ovarian cancer was found.</text>
<annotation id="3"><infon key="type">Disease</infon><infon key="identifier">D001943|D010051</infon>
<location offset="26" length="24"/><text>breast or ovarian cancer</text></annotation></passage>
</document>
<document><id>102</id>
<passage><offset>0</offset><text>Night cramps.</text>
<annotation id="1"><infon key="type">Disease</infon><infon key="identifier">-1</infon>
<location offset="0" length="12"/><text>Night cramps</text></annotation></passage>
<passage><offset>14</offset><text>They eased with rest.</text></passage>
</document>
</collection>
