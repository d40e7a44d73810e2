# Groups of patients, and how a patient's condition is matched with a warning. Nothing here merges two nodes.

# The names of a row are one group. Each leads to the facts of the others.
groups:
  - [孕妇, 妊娠, 妊娠期, 妊娠期妇女, 妊娠妇女, 妊娠期女性, 怀孕, 孕期, 孕产妇]
  - [哺乳期, 哺乳, 哺乳期妇女, 哺乳妇女, 哺乳期女性, 乳母, 乳妇, 母乳喂养]
  - [儿童, 小儿, 儿童患者, 儿科患者, 患儿, 小孩]
  - [老年人, 老年, 老人, 老年患者]
  - [肾功能不全, 肾功能损害, 肾功能减退, 肾功能障碍, 肾功能不良, 肾功能受损, 肾损害]
  - [肝功能不全, 肝功能损害, 肝功能减退, 肝功能障碍, 肝功能不良, 肝功能受损, 肝损害, 肝脏损害]
  - [肾衰竭, 肾功能衰竭, 肾衰]
  - [心力衰竭, 心衰, 心功能衰竭, 心功能不全]
  - [心房颤动, 房颤]
  - [心肌梗死, 心梗]
  - [冠心病, 冠状动脉粥样硬化性心脏病]
  - [慢性阻塞性肺疾病, 慢阻肺, COPD]
  - [甲状腺功能亢进, 甲亢]
  - [甲状腺功能减退, 甲状腺功能低下, 甲减]
  - [消化性溃疡, 消化道溃疡]
  - [前列腺增生, 前列腺肥大]

# What is said of the key holds for each of its kinds. A name that ends in another needs no entry: 2型糖尿病.
kinds:
  儿童: [新生儿, 婴儿, 幼儿, 婴幼儿, 早产儿]
  孕妇: [妊娠早期, 妊娠中期, 妊娠晚期, 孕早期, 孕中期, 孕晚期]
  肾功能不全: [肾衰竭, 尿毒症]
  消化性溃疡: [胃溃疡, 十二指肠溃疡]

# These are regular expressions over a name's key (see rewrites.yaml), and are applied in this order.
rewrites:
  - ['([肝肾])[、和及或]?([肝肾])(功能..)', '\1\3、\2\3']
  - ['([高低])血([钾钠钙镁磷])症?', '\1\2血症']
  - ['血([钾钠钙镁磷])过([高低])', '\2\1血症']
  - ['严重的?', 重度]
  - ['(?<=..)(?:类?药物?|类)(?=过敏)', '']
# Between two conditions in one name.
separators: '[、,;/]|以及|或者|[和及或与]'
# Around a condition, and saying nothing of what it is.
frame: '^(?:对|患?有|伴有?|合并|原有|既往有?|正在服用|同时服用|使用)+(?=..)|(?<=..)(?:的|患者|者|人群|病史|史|急性发作期?|急性期|活动期)+$'
# A warning about 重度哮喘 may concern a patient with 支气管哮喘, though neither name ends in the other.
degree: '^(?:中?[至、-]?重度|活动性|未经?控制的?|明显的?|显著的?|\d+(?:岁|个月)以[上下]的?)+'
# But not one whose condition starts so.
mild: '^轻'
# 非过敏性支气管炎 is no kind of 过敏性支气管炎.
negation: '(?:[非无未抗]|不伴有?)$'
# Too wide to be said of a patient whose condition merely ends so.
vague: [过敏, 疾病, 病变, 异常, 障碍, 不全, 损害, 衰竭, 综合征, 血症, 血压, 高压, 手术, 患者, 妇女, 治疗]
# What a label calls its own drug.
this_drug: 本品|本药
# A qualifier that makes a ban less grave than the others.
relative: 相对
# Of the passages that name a drug and a condition, those with such a word come first.
warning_words: [禁用, 禁忌, 忌用, 禁止, 慎用, 谨慎, 避免, 不宜, 不应, 不能, 不推荐, 不建议, 合用, 联用, 同用]
