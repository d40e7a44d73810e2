# Ways of writing one name. Two names are one node if these rules make them equal; the result is never shown.
# A rule belongs here only if it can never join two different things.
#
# A rule is a regular expression, in which blanks do not count, and its replacement. The rules run in this order.
# They see a name in simplified, half-width, lower-case characters with no blanks, where Ⅱ is already ii and every
# dash is a hyphen. A rule starts with the text that it replaces, and looks back from there, because that is quicker.

- ['[\[【〔〖]', '(']
- ['[\]】〕〗]', ')']
- ['[“”「」"]', '']
- ['[~〜∼] (?<=\d.) (?=\d)', '-']

# Ⅱ型, II型, 二型 and 2型. Not the end of a longer word or number, as in HIV型 or 十二期.
- ['(?: i   (?<![a-z].)   | 一 (?<![十第].) ) (?=[abc]?[型期级度])', '1']
- ['(?: ii  (?<![a-z]..)  | 二 (?<![十第].) ) (?=[abc]?[型期级度])', '2']
- ['(?: iii (?<![a-z]...) | 三 (?<![十第].) ) (?=[abc]?[型期级度])', '3']
- ['(?: iv  (?<![a-z]..)  | 四 (?<![十第].) ) (?=[abc]?[型期级度])', '4']
- ['(?: v   (?<![a-z].)   | 五 (?<![十第].) ) (?=[abc]?[型期级度])', '5']

# Brackets round letters or digits go, and what is in them stays. Those round a Chinese word can mean "or", as in
# 泼尼松(龙), so they stay. So do those round a sign, as in HBsAg(-), and those between two numbers.
- ['\( (?!(?<=\d.)\d) ([a-z\dα-ω] [^()\n]*) \) (?!(?<=\d.)\d)', '\1']

# A hyphen inside a name goes. It stays in a range (1-2, I-II级), before a decimal (T值-2.5), and where it may mean
# "negative" (HER2-乳腺癌, G-杆菌).
- - >-
    - (?<=\w-) (?=\w)
    (?! (?<=[\d一二三四五六七八九十]-) [\d一二三四五六七八九十] ) (?! (?<=[iv]-) \d[型期级度] ) (?! \d+\.\d )
    (?<!her2-) (?<!cd\d-) (?<!cd\d\d-) (?<! (?<![a-z]) (?:ph|rh|er|pr|hr)- ) (?! (?<=g-) [杆球菌] )
  - ''

# Drugs
- ['阻[滞断][剂药]物? (?=$|类)', '阻滞剂']
- ['(受体|通道) 拮抗[剂药]物?', '\1阻滞剂']
- ['([αβ]\d?) (?: 肾上腺素能?受体 | (?=阻滞剂) )', '\1受体']
- ['(抑制|激动|拮抗|利尿|扩张|舒张|促泌|增敏|抗凝) 药物?$', '\1剂']
- ['药物$ (?<=....)', '药']
- ['类药$ (?<=....)', '类']
- ['转化酶 (?<=紧张素...)', '转换酶']
- ['甾体类 (?=抗炎)', '甾体']

# Diseases
- ['综合[症证] | 症候群', '综合征']
- ['机能', '功能']
- ['症 (?: (?<=功能亢进.|功能减退.|功能低下.|骨质疏松.) | $ (?<=缺乏.|硬化.) )', '']
- ['梗塞 (?<=[肌脑肺脾肾]..)', '梗死']
- ['氏 (?<=...) (?=病|综合征|征)', '']
- ['[型性] (?<=稳定.|变异.|阻塞.|隐匿.|限制.|扩张.|肥厚.|抬高.) (?=.)', '']
- ['性 (?<=[杆球]菌.|原体.|尿病.|细胞.|相关.) (?=肺炎|肾病|肾炎|贫血|白血病|淋巴瘤|小?血管炎)', '']
- ['病毒性 (?<=[甲乙丙丁戊]型...) (?=肝炎)', '']
- ['病$ (?<=结核.)', '']
- ['肺疾病', '肺病']

# Words with two accepted spellings
- ['食道', '食管']
- ['粘', '黏']
- ['淤 (?=[点斑血])', '瘀']
- ['其它', '其他']
- ['紫绀', '发绀']
- ['病人$ (?<=...)', '患者']
