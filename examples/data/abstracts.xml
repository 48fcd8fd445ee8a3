<feed>
<doc>
<title>Wikipedia: River</title>
<url>https://example.org/wiki/River</url>
<abstract>A river carries water &amp; sediment to the sea.</abstract>
<links>
<sublink linktype="nav"><anchor>Uses</anchor><link>https://example.org/wiki/River#Uses</link></sublink>
</links>
</doc>
<doc>
<title>Wikipedia: Deltas: a list</title>
<url>https://example.org/wiki/Deltas:_a_list</url>
<abstract>A delta forms at a river's mouth.</abstract>
<links/>
</doc>
</feed>
