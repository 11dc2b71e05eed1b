<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
<id>urn:uuid:{{site}}</id>
<title>{{title}}</title>
<updated>{{updated}}</updated>
<author><name>Bakeoff</name></author>
<link rel="self" href="{{base}}{{self.feed}}"/>
<link rel="alternate" type="text/html" href="{{base}}{{self.html}}"/>
<link rel="first" href="{{base}}{{first.feed}}"/>
<link rel="last" href="{{base}}{{last.feed}}"/>
{{#newer}}<link rel="previous" href="{{base}}{{feed}}"/>{{/newer}}
{{#older}}<link rel="next" href="{{base}}{{feed}}"/>{{/older}}
{{#runs}}
<entry>
<id>urn:uuid:{{uuid}}</id>
<title>{{#tripped}}Gate tripped: {{/tripped}}{{title}}</title>
<updated>{{started}}</updated>
<link rel="alternate" type="text/html" href="{{base}}runs/{{id}}/index.html"/>
<summary type="text">{{#gate}}Gate {{.}}. {{/gate}}{{#lines}}{{.}} {{/lines}}</summary>
</entry>
{{/runs}}
</feed>
