# shellcheck shell=bash disable=SC2034,SC2154
runs=50000
seed "<topology version='2.0'><!-- a --><?b?><object a:b = \"&#x41;&amp;>\" type='PU' cache_size=\"1\"/></topology >" \
    '<topology><indexes length="1"> 0 <![CDATA[1]]><!-- --> &#50; </indexes></topology>'
