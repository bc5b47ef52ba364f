--!strict
-- The engine's BrickColors.

return {
	-- The number, name and colour of each.
	colours = [[
1 White #f2f3f3 2 Grey #a1a5a2 3 Light yellow #f9e999 5 Brick yellow #d7c59a 6 Light green (Mint) #c2dab8
9 Light reddish violet #e8bac8 11 Pastel Blue #80bbdb 12 Light orange brown #cb8442 18 Nougat #cc8e69
21 Bright red #c4281c 22 Med. reddish violet #c470a0 23 Bright blue #0d69ac 24 Bright yellow #f5cd30
25 Earth orange #624732 26 Black #1b2a35 27 Dark grey #6d6e6c 28 Dark green #287f47 29 Medium green #a1c48c
36 Lig. Yellowich orange #f3cf9b 37 Bright green #4b974b 38 Dark orange #a05f35 39 Light bluish violet #c1cade
40 Transparent #ececec 41 Tr. Red #cd544b 42 Tr. Lg blue #c1dff0 43 Tr. Blue #7bb6e8 44 Tr. Yellow #f7f18d
45 Light blue #b4d2e4 47 Tr. Flu. Reddish orange #d9856c 48 Tr. Green #84b68d 49 Tr. Flu. Green #f8f184
50 Phosph. White #ece8de 100 Light red #eec4b6 101 Medium red #da867a 102 Medium blue #6e99ca
103 Light grey #c7c1b7 104 Bright violet #6b327c 105 Br. yellowish orange #e29b40 106 Bright orange #da8541
107 Bright bluish green #008f9c 108 Earth yellow #685c43 110 Bright bluish violet #435493 111 Tr. Brown #bfb7b1
112 Medium bluish violet #6874ac 113 Tr. Medi. reddish violet #e5adc8 115 Med. yellowish green #c7d23c
116 Med. bluish green #55a5af 118 Light bluish green #b7d7d5 119 Br. yellowish green #a4bd47
120 Lig. yellowish green #d9e4a7 121 Med. yellowish orange #e7ac58 123 Br. reddish orange #d36f4c
124 Bright reddish violet #923978 125 Light orange #eab892 126 Tr. Bright bluish violet #a5a5cb 127 Gold #dcbc81
128 Dark nougat #ae7a59 131 Silver #9ca3a8 133 Neon orange #d5733d 134 Neon green #d8dd56 135 Sand blue #74869d
136 Sand violet #877c90 137 Medium orange #e09864 138 Sand yellow #958a73 140 Earth blue #203a56
141 Earth green #27462d 143 Tr. Flu. Blue #cfe2f7 145 Sand blue metallic #7988a1 146 Sand violet metallic #958ea3
147 Sand yellow metallic #938767 148 Dark grey metallic #575857 149 Black metallic #161d32
150 Light grey metallic #abadac 151 Sand green #789082 153 Sand red #957977 154 Dark red #7b2e2f
157 Tr. Flu. Yellow #fff67b 158 Tr. Flu. Red #e1a4c2 168 Gun metallic #756c62 176 Red flip/flop #97695b
178 Yellow flip/flop #b48455 179 Silver flip/flop #898788 180 Curry #d7a94b 190 Fire Yellow #f9d62e
191 Flame yellowish orange #e8ab2d 192 Reddish brown #694028 193 Flame reddish orange #cf6024
194 Medium stone grey #a3a2a5 195 Royal blue #4667a4 196 Dark Royal blue #23478b 198 Bright reddish lilac #8e4285
199 Dark stone grey #635f62 200 Lemon metalic #828a5d 208 Light stone grey #e5e4df 209 Dark Curry #b08e44
210 Faded green #709578 211 Turquoise #79b5b5 212 Light Royal blue #9fc3e9 213 Medium Royal blue #6c81b7
216 Rust #904c2a 217 Brown #7c5c46 218 Reddish lilac #96709f 219 Lilac #6b629b 220 Light lilac #a7a9ce
221 Bright purple #cd6298 222 Light purple #e4adc8 223 Light pink #dc9095 224 Light brick yellow #f0d5a0
225 Warm yellowish orange #ebb87f 226 Cool yellow #fdea8d 232 Dove blue #7dbbdd 268 Medium lilac #342b75
301 Slime green #506d54 302 Smoky grey #5b5d69 303 Dark blue #0010b0 304 Parsley green #2c651d
305 Steel blue #527cae 306 Storm blue #335882 307 Lapis #102adc 308 Dark indigo #3d1585 309 Sea green #348e40
310 Shamrock #5b9a4c 311 Fossil #9fa1ac 312 Mulberry #592259 313 Forest green #1f801d 314 Cadet blue #9fadc0
315 Electric blue #0989cf 316 Eggplant #7b007b 317 Moss #7c9c6b 318 Artichoke #8aab85 319 Sage green #b9c4b1
320 Ghost grey #cacbd1 321 Lilac #a75e9b 322 Plum #7b2f7b 323 Olivine #94be81 324 Laurel green #a8bd99
325 Quill grey #dfdfde 327 Crimson #970000 328 Mint #b1e5a6 329 Baby blue #98c2db 330 Carnation pink #ff98dc
331 Persimmon #ff5959 332 Maroon #750000 333 Gold #efb838 334 Daisy orange #f8d96d 335 Pearl #e7e7ec
336 Fog #c7d4e4 337 Salmon #ff9494 338 Terra Cotta #be6862 339 Cocoa #562424 340 Wheat #f1e7c7
341 Buttermilk #fef3bb 342 Mauve #e0b2d0 343 Sunrise #d490bd 344 Tawny #965555 345 Rust #8f4c2a
346 Cashmere #d3be96 347 Khaki #e2dcbc 348 Lily white #edeaea 349 Seashell #e9dada 350 Burgundy #883e3e
351 Cork #bc9b5d 352 Burlap #c7ac78 353 Beige #cabfa3 354 Oyster #bbb3b2 355 Pine Cone #6c584b
356 Fawn brown #a0844f 357 Hurricane grey #958988 358 Cloudy grey #aba89e 359 Linen #af9483 360 Copper #966766
361 Dirt brown #564236 362 Bronze #7e683f 363 Flint #69665c 364 Dark taupe #5a4c42 365 Burnt Sienna #6a3909
1001 Institutional white #f8f8f8 1002 Mid gray #cdcdcd 1003 Really black #111111 1004 Really red #ff0000
1005 Deep orange #ffb000 1006 Alder #b480ff 1007 Dusty Rose #a34b4b 1008 Olive #c1be42 1009 New Yeller #ffff00
1010 Really blue #0000ff 1011 Navy blue #002060 1012 Deep blue #2154b9 1013 Cyan #04afec 1014 CGA brown #aa5500
1015 Magenta #aa00aa 1016 Pink #ff66cc 1017 Deep orange #ffaf00 1018 Teal #12eed4 1019 Toothpaste #00ffff
1020 Lime green #00ff00 1021 Camo #3a7d15 1022 Grime #7f8e64 1023 Lavender #8c5b9f 1024 Pastel light blue #afddff
1025 Pastel orange #ffc9c9 1026 Pastel violet #b1a7ff 1027 Pastel blue-green #9ff3e9 1028 Pastel green #ccffcc
1029 Pastel yellow #ffffcc 1030 Pastel brown #ffcc99 1031 Royal purple #6225d1 1032 Hot pink #ff00bf
]],
	-- The numbers in the order of Studio's colour picker.
	swatches = [[
141 301 107 26 1012 303 1011 304 28 1018 302 305 306 307 308 1021
309 310 1019 135 102 23 1010 312 313 37 1022 1020 1027 311 315 1023
1031 316 151 317 318 319 1024 314 1013 1006 321 322 104 1008 119 323
324 325 320 11 1026 1016 1032 1015 327 1005 1009 29 328 1028 208 45
329 330 331 1004 21 332 333 24 334 226 1029 335 336 342 343 338
1007 339 133 106 340 341 1001 1 9 1025 337 344 345 1014 105 346
347 348 349 1030 125 101 350 192 351 352 353 354 1002 5 18 217
355 356 153 357 358 359 360 38 361 362 199 194 363 364 365 1003
]],
}
