<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
<id>urn:uuid:{{site}}</id>
<title>{{title}}</title>
<updated>{{updated}}</updated>
<author><name>Bakeoff</name></author>
<link rel="self" href="{{self.feed}}"/>
<link rel="alternate" type="text/html" href="{{self.html}}"/>
<link rel="first" href="{{first.feed}}"/>
<link rel="last" href="{{last.feed}}"/>
{{#newer}}<link rel="previous" href="{{feed}}"/>{{/newer}}
{{#older}}<link rel="next" href="{{feed}}"/>{{/older}}
{{#runs}}
<entry>
<id>urn:uuid:{{uuid}}</id>
<title>{{title}}</title>
<updated>{{started}}</updated>
<link rel="alternate" type="text/html" href="runs/{{id}}/index.html"/>
<summary type="text">{{#verdicts}}{{.}} {{/verdicts}}</summary>
</entry>
{{/runs}}
</feed>
