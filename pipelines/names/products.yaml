# What a product's name adds to its ingredient's: 注射用 + 盐酸 + 万古霉素, or 氟康唑 + 滴眼液.
# Each entry is a regular expression. They never merge names: they only lead from an ingredient to its products.

before:
  - '[\d.]+%'
  - 注射用|吸入用|口服|静脉用?|外用|复方|[大小高低]剂量
  - (?:氢溴|盐|硫|磷|醋|乙|丙|戊|乳|硝|马来|富马|酒石|枸橼|柠檬|琥珀|[甲苯]磺|甲苯磺|苯甲|糠|乳糖|葡萄糖)酸(?!甘油|异山梨)

after:
  - (?<=..)(?<!化)(?<!^.酸)[钠钾钙镁]
  - (?<=[\w)]{2})(?:氯化钠|葡萄糖)
  - (?:[缓控]释|肠溶|分散|咀嚼|泡腾|舌下|口崩|阴道|口服|吸入|雾化|注射|眼用|鼻用|外用|透皮)*
    (?:片剂?|含片|软?胶囊剂?|颗粒剂?|滴丸|丸|散|注射[液剂]|[粉水]针剂?|针剂|滴[眼鼻耳][液剂]|眼药水|滴剂|口服液|溶液剂?|干?混悬[液剂]|
    糖浆|合剂|[软乳眼]膏剂?|霜剂?|凝胶剂?|栓剂?|贴[剂片膏]|[气喷粉]雾剂|鼻喷剂|干?粉?吸入剂|干粉剂|洗[剂液]|[搽酊]剂?|含漱液|灌肠[剂液]|脂质体|(?<!抑)制剂)

# A product of several ingredients. What is said of it does not hold for one of them.
compound: 复方|[/+]
