# Words that deny a statement or cast doubt on it. Entries are regular expressions, matched against
# text that is simplified, half-width and lower-cased. Where cues overlap, the first to start wins,
# and then the longest.

# They look like denials, and are none.
pseudo:
  - 无(力|汗|氧|盐|效腔|名|论|欲|泪|月经|晶体|法|花果|环鸟苷|味|β|丙种球蛋白|张力)
  - 无(尿(?![频急痛道路潴失量蛋糖中酮])|水(?![肿疱泡钠])|色(?!素)|脉(?!搏)|糖(?!尿)|菌(?![血尿])|痛(?![风经感]))
  - 无(创(?!伤)|精(?!神)|机(?!械)|意识(?!障碍|丧失|改变))
  - 无[^\s,。;、有]{1,4}[性型]|无症状(?=[^者时,。;、的或和及])|无(明显|明确|任何)?(诱因|原因)
  - 不[得能可会是]不|不是没有|并非没有|没有不|[并绝]非无|伴随或不伴随|[无莫]不(?!良|适|可逆)|[并绝]?[非无]不|无非|不无|无(明显|任何|自觉|临床|特异性?)*(症状|不适)(?=,?或)
  - 禁忌[证症]|有无|有没有|是否|伴或不伴|有或无|与否|毫无疑问|无疑|无一例外|不可避免|难以避免|不可或缺|不可逆|不应期
  - (无|没有|排除|除外|并非|不是)(明显|明确|绝对|其他)?的?禁忌[证症]?|(除非|除了?)[^,。;]{0,8}禁忌[证症]?
  - 不[宜应可能要](擅自|随意|突然|自行|轻易|过早|骤然)?(停|中断|忽视|忽略|延误|低于|少于|超过|大于)
  - 不是很|尽可能|不仅|不但

# Before a name: it is not there, or not so.
absent:
  - 无|没有|未见|未闻及|未触及|未及|未发现|未出现|未发生|未诉|未伴|未合并|未检出|未提示|未显示|未引起|未侵[及犯]|未累及|未转移|否认|从未|并无
  - 不(会|常|再)?(伴有?|伴随|合并|出现|发生|存在|引起|导致|产生|造成|诱发|并发|表现为|累及|侵犯|侵及|增加|具有|包括|属于)
  - 不会|不是|已(排除|除外)了?|不考虑|不支持|不(经|通过)

# Before a treatment or a test: do not use it.
prohibited:
  - 禁用|禁止|严禁|禁服|禁行|禁忌(?![证症])|切忌|忌用|忌服|忌|避免|切勿|勿|停用|停服
  - 不(再|予)?(宜|应该?|推荐|建议|主张|提倡|适合|适宜|适用|必|需要?|要|得|可以?|能(?=[再使应选服]?用|作为|给予)|用|使用|采用|选用|给予|予|作为|列为)
  - 无需|无须|毋需|没有?必要|无必要|未予|未用|未使用|未行

# After a treatment or a test: it does not work.
ineffective:
  - (无|没有|未见|并无|缺乏)(明显|显著|确切|明确|肯定|任何)?的?(治疗|临床)?(效果|疗效|作用|益处|获益|价值|意义|帮助|效|益)
  - (疗效|效果|反应)[均都较很也]?(差|不佳|欠佳|不好|不理想|不明显|不显著|甚微)|不敏感|无反应|不起作用|有害
  - (不能|未能|无法|并不|不)(改善|降低|缩短|治愈|延长|预防|阻止)
  - '[为是属]([^,。;]{1,12}的)?(绝对|相对)?禁忌[证症]?|已被?(淘汰|弃用)'

# Before a name, and after it: it may be so.
possible:
  - 可能|也许|或许|疑似|疑为|疑有|可疑|怀疑|推测|似乎|或可|试用|尝试|慎用|不(能|可)?(完全)?(排除|除外)|尚不能(确定|肯定)
possible_after:
  - 可能(有效|有关|相关|有益|有一定|有助|是|为)|有待|尚待|尚需(进一步)?(研究|证实|验证|观察)|[有存]在?争议|待排|待查|慎用|慎重(?=$|[,。;])|谨慎(?=$|[,。;])
  - '[尚仍还]?[不未](明确|清楚|肯定|确定|确切)|证据不足|缺乏[^,。;]{0,6}证据|尚无(定论|一致|统一|共识)|(试验|研究|探索)(阶段|中)'

# A cue does not reach past these.
terminators:
  - 但|然而|而|却|不过|仅|只有|则|故|因此|所以|以免|以防|除外|改用|换用|改为|加用|首选|可(?!的松|待因|乐定)|应(?!用|激)|宜|需|须
  - (?<![没伴具含患带])有(?!效|关|机)|(?<!患)者|(?<!同|小|暂)时(?!间)|的?情况下|表现为|主要|戒|注意|保持|加强|鼓励|多饮|[①-⑳]
# "It is not there" and "may be" are used up at these too: 无并发症的肺炎.
absent_terminators:
  - .(?<!明显|显著|明确|典型|特殊|特异|严重|其他|肯定)的|患者|病人|患儿|.出现|给予|予以|使用|选用|[:]
# A bare "so do not use it" is about what was named last, and not what came before other advice.
advice:
  - '[可宜应](选|改|换)?用|[改换加]用|首选|给予'

# A clause that opens or goes on like this is a condition, and denies nothing.
condition_openings:
  - 如果|如(?!下)|若|倘若?|假如|当|一旦|对于|凡|即使|除非
condition_endings:
  - (?<!患)者|(?<!同|小|暂)时(?!间)|的[^,。;]{0,12}(患者|病人|患儿|病例)|的?情况下|的话|则

# Not these patients, or not in this way: the treatment itself stands.
patient_groups:
  - 孕妇|妊娠|孕期|怀孕|哺乳|产妇|儿童|小儿|婴儿|幼儿|新生儿|青少年|老年|老人|高龄|\d+岁|过敏|功能不全|功能衰竭|功能损害
  - (?<!患)者|(?<!同|小|暂)时(?!间)
manners:
  - 长期|长时间|过量|过多|过度|过快|过大|过早|大量|大剂量|单独|单用|单一|同时|联合|联用|合用|同服|并用|空腹|睡前|突然|骤|反复|频繁|滥用|盲目|与
  - 腔内|鞘内|局部|静脉|肌内|肌注|预防性
patients:
  - 患者|病人|患儿
# After a prohibition, these lead to whom or what it is for, and not to another treatment.
purposes:
  - (使?用|应用)?于|用来|作为
# What may stand beside a cue in a clause that has no other content.
fillers:
  - 但是?|故|因此|因而|所以|而|且|并|则|均|都|也|亦|已经?|应该?|当|需|须|尽量|一般|通常|目前|现在?|临床上?|原则上|绝对|常规|基本|往往|常|多|对
  - 使用|应用|选用|采用|服用|用药?|治疗|首选|本药|该药|此药|本品|[此该这]类药物?|本病|该病|此病|其|所有|此类|这类|\s

# Prohibitions do not deny these: "avoid smoking" still names a risk.
types_never_prohibited: [疾病, 症状, 社会学, 部位, 流行病学, 预后, 人群, 用法, 指标]
# A prohibition or a caution states these, besides the predicates whose role in the schema is to warn.
warning_predicates: []
# These hold whatever is said of the thing, as synonyms and classes do:
# 排除肺癌 makes it a disease to tell apart, and denies nothing.
predicates_never_denied: [病理分型, 鉴别诊断, 风险评估因素]

# Under a heading like this, the treatments listed are the forbidden ones; a drug, however far below it stands ...
prohibiting_headings:
  - ^(?!.*适应).*(禁用|忌用|禁忌|禁止|严禁|不推荐|不建议|不宜|不应使?用|停用|无效的?(药|治疗)|避免($|[使应服选]?用|.*药))(?!.*([可宜应](选|改|换)?用|[改换]用|首选|给予|者$|时$))
drug_types: []  # besides those with that role in the schema
# ... unless a nearer heading, or the drug's own clause, recommends it.
recommending_headings:
  - 适应|适用|推荐|首选|替代|可[选以]?用|可选|[改换]用|用法|用量
recommendations:
  - (?<!不)[可宜应](以|选|改|换)?用|[改换]用|首选|(?<!不)适用于|每[日天次].{0,6}\d|\d\s*(mg|g|μg)(?![/a-z])
