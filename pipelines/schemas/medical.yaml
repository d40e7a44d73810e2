# The relations of the CMeIE task (Guan et al. 2020) and nine more, as predicate: [[subject type, object type], ...].
relations:
  # Between diseases
  并发症: [[疾病, 疾病]]
  病理分型: [[疾病, 疾病]]
  相关（导致）: [[疾病, 疾病]]
  鉴别诊断: [[疾病, 疾病]]
  相关（转化）: [[疾病, 疾病]]
  相关（症状）: [[疾病, 疾病]]
  # Symptoms
  临床表现: [[疾病, 症状]]
  治疗后症状: [[疾病, 症状]]
  侵及周围组织转移的症状: [[疾病, 症状]]
  # Drugs
  药物治疗: [[疾病, 药物]]
  # Surgery
  手术治疗: [[疾病, 手术治疗]]
  # Other treatment
  辅助治疗: [[疾病, 其他治疗]]
  化疗: [[疾病, 其他治疗]]
  放射治疗: [[疾病, 其他治疗]]
  # Examinations
  实验室检查: [[疾病, 检查]]
  影像学检查: [[疾病, 检查]]
  辅助检查: [[疾病, 检查]]
  组织学检查: [[疾病, 检查]]
  内窥镜检查: [[疾病, 检查]]
  筛查: [[疾病, 检查]]
  # Body sites
  发病部位: [[疾病, 部位]]
  转移部位: [[疾病, 部位]]
  外侵部位: [[疾病, 部位]]
  # Causes and risks
  病因: [[疾病, 社会学]]
  高危因素: [[疾病, 社会学]]
  风险评估因素: [[疾病, 社会学]]
  病史: [[疾病, 社会学]]
  遗传因素: [[疾病, 社会学]]
  发病机制: [[疾病, 社会学]]
  病理生理: [[疾病, 社会学]]
  # Epidemiology
  多发群体: [[疾病, 流行病学]]
  发病率: [[疾病, 流行病学]]
  发病年龄: [[疾病, 流行病学]]
  多发地区: [[疾病, 流行病学]]
  发病性别倾向: [[疾病, 流行病学]]
  死亡率: [[疾病, 流行病学]]
  多发季节: [[疾病, 流行病学]]
  传播途径: [[疾病, 流行病学]]
  # Prognosis
  预后状况: [[疾病, 预后]]
  预后生存率: [[疾病, 预后]]
  # Other
  预防: [[疾病, 其他]]
  阶段: [[疾病, 其他]]
  就诊科室: [[疾病, 其他]]
  # Another name for the same thing
  同义词:
    - [疾病, 疾病]
    - [症状, 症状]
    - [药物, 药物]
    - [手术治疗, 手术治疗]
    - [其他治疗, 其他治疗]
    - [检查, 检查]
    - [部位, 部位]
    - [社会学, 社会学]
    - [流行病学, 流行病学]
    - [其他, 其他]
  # About a drug
  不良反应: [[药物, 症状], [药物, 疾病]]
  相互作用: [[药物, 药物]]
  所属类别: [[药物, 药物]]
  禁忌: [[药物, 疾病], [药物, 症状], [药物, 人群]]
  慎用: [[药物, 疾病], [药物, 症状], [药物, 人群]]
  用法用量: [[药物, 用法]]
  # What guidelines add
  诊断标准: [[疾病, 指标]]
  治疗目标: [[疾病, 指标]]
  监测: [[药物, 检查], [疾病, 检查]]

# Words without which a fact would be misapplied.
#   limits      it is a condition: the fact holds only for those patients, or in that situation
#   predicates  the only ones that it can qualify
#   chinese     shown beside the kind's name in the explorer, as `english` would be
qualifiers:
  when: {limits: true, chinese: 条件}
  grade: {chinese: 级别}
  effect: {predicates: [相互作用, 禁忌, 慎用], chinese: 后果}

# Every schema and model inherits the meanings below, and can change any key of them.
#   role      treats      from a disease to what treats or prevents it
#             forbids     from a drug to what it must not be used in
#             cautions    from a drug to what it needs care in
#             interacts   between two drugs
#             blames      one end harms or causes the other
#             classifies  from a drug to its class
#             names       between two names of one thing
#   opposes   predicates that it speaks against, between the same two names. A caution is shown beside such a fact.
#             Any other role disputes it.
#   reversed  its subject is the object of what it opposes
#   order     its place on an entity's page. Those with none come last.
#   english   shown beside its name
#   asked_by  words with which a question asks for it, besides its name
predicate_meanings:
  # What a drug treats stands beside what it must not be used for.
  药物治疗: {english: drug treatment, role: treats, order: 1,
    asked_by: [药, 用药, 治疗, 怎么治, 处理, 首选, 一线, 二线, 方案, 适应症, 适应证, 用于, 治什么, 什么病, 哪些病, 制剂, 抗生素]}
  禁忌: {english: contraindicated in, role: forbids, order: 2, opposes: [药物治疗, 化疗, 预防, 辅助治疗], reversed: true,
    asked_by: [禁用, 不能, 不宜, 不可, 避免, 能否, 能不能, 可以, 能用, 能吃, 哪些人, 注意]}
  慎用: {english: use with caution in, role: cautions, order: 3, opposes: [药物治疗, 化疗, 预防, 辅助治疗], reversed: true,
    asked_by: [谨慎, 不能, 不宜, 能否, 能不能, 可以, 能用, 能吃, 哪些人, 注意]}
  不良反应: {english: adverse reaction, role: blames, order: 4, opposes: [药物治疗, 化疗, 预防], reversed: true,
    asked_by: [副作用, 副反应, 毒性, 毒副, 风险]}
  相互作用: {english: interacts with, role: interacts, order: 5,
    asked_by: [合用, 联用, 同用, 同服, 一起用, 一起吃, 同时用, 同时吃, 配伍]}
  用法用量: {english: dosage and use, order: 6,
    asked_by: [剂量, 用量, 用法, 怎么吃, 怎么用, 怎么服, 吃多少, 用多少, 几次, 疗程, 多久, 维持量, 负荷量, 最大量, 减量]}
  所属类别: {english: drug class, role: classifies, order: 7,
    asked_by: [属于, 哪类, 哪一类, 什么类, 类别]}
  病因: {english: cause, role: blames, opposes: [药物治疗, 化疗, 预防],
    asked_by: [原因, 引起, 导致, 诱因, 病原, 致病]}
  高危因素: {english: risk factor, role: blames, opposes: [药物治疗, 化疗, 预防],
    asked_by: [危险因素, 风险因素, 高危, 诱因]}
  手术治疗: {english: surgery, role: treats, asked_by: [手术, 术式, 外科, 治疗, 怎么治, 处理, 首选]}
  辅助治疗: {english: adjuvant therapy, role: treats,
    asked_by: [治疗, 怎么治, 处理, 首选, 方法, 非药物, 饮食, 生活方式, 康复]}
  化疗: {english: chemotherapy, role: treats, asked_by: [治疗, 怎么治, 方案, 首选, 一线, 二线, 药]}
  放射治疗: {english: radiotherapy, role: treats, asked_by: [放疗, 治疗, 怎么治]}
  预防: {english: prevention, role: treats, asked_by: [防止, 防治]}
  同义词: {english: synonym, role: names, asked_by: [又称, 又叫, 别名, 简称, 全称, 缩写]}
  并发症: {english: complication, asked_by: [并发, 合并症]}
  病理分型: {english: subtype, asked_by: [分型, 分类, 类型, 亚型]}
  相关（导致）: {english: leads to, asked_by: [导致, 引起]}
  鉴别诊断: {english: differential diagnosis, asked_by: [鉴别, 区分, 区别]}
  相关（转化）: {english: turns into, asked_by: [转化, 进展为, 发展为]}
  相关（症状）: {english: related by symptoms}
  临床表现: {english: presents with, asked_by: [表现, 症状, 体征, 特征]}
  治疗后症状: {english: symptom after treatment}
  侵及周围组织转移的症状: {english: symptom of spread}
  实验室检查: {english: laboratory test, asked_by: [检查, 检测, 化验, 查什么, 确诊, 诊断]}
  影像学检查: {english: imaging, asked_by: [影像, 检查, 查什么, 确诊, 诊断]}
  辅助检查: {english: auxiliary test, asked_by: [检查, 检测, 查什么, 确诊, 诊断]}
  组织学检查: {english: histology, asked_by: [活检, 病理, 检查, 确诊]}
  内窥镜检查: {english: endoscopy, asked_by: [内镜, 检查]}
  筛查: {english: screening}
  发病部位: {english: site, asked_by: [部位, 累及]}
  转移部位: {english: site of metastasis, asked_by: [转移]}
  外侵部位: {english: site of invasion}
  风险评估因素: {english: factor in assessing risk, asked_by: [评估, 评分]}
  病史: {english: history}
  遗传因素: {english: genetic factor, asked_by: [遗传, 基因, 突变]}
  发病机制: {english: mechanism, asked_by: [机制]}
  病理生理: {english: pathophysiology}
  多发群体: {english: commonly affects, asked_by: [好发, 多见, 高发, 人群]}
  发病率: {english: incidence, asked_by: [患病率, 发生率]}
  发病年龄: {english: age of onset, asked_by: [年龄, 几岁, 好发]}
  多发地区: {english: common region, asked_by: [地区]}
  发病性别倾向: {english: sex most affected, asked_by: [性别, 男女]}
  死亡率: {english: mortality, asked_by: [病死率]}
  多发季节: {english: common season, asked_by: [季节]}
  传播途径: {english: transmission, asked_by: [传播, 传染]}
  预后状况: {english: outlook, asked_by: [预后]}
  预后生存率: {english: survival rate, asked_by: [生存, 预后]}
  阶段: {english: stage, asked_by: [分期]}
  就诊科室: {english: department, asked_by: [科室, 什么科]}
  诊断标准: {english: diagnostic criterion, asked_by: [诊断, 确诊, 标准, 定义]}
  治疗目标: {english: treatment target, asked_by: [目标, 控制在, 控制到, 降到, 降至, 达标]}
  监测: {english: monitoring, asked_by: [复查, 随访, 定期]}

#   role  drug, dose, disease, symptom, cause (of a disease), group (of people), or measure (a rate, a threshold)
type_meanings:
  疾病: {english: disease, role: disease}
  症状: {english: symptom, role: symptom}
  药物: {english: drug, role: drug}
  手术治疗: {english: surgery}
  其他治疗: {english: other treatment}
  检查: {english: examination}
  部位: {english: body site}
  社会学: {english: cause or risk, role: cause}
  流行病学: {english: epidemiology, role: measure}
  预后: {english: prognosis, role: measure}
  其他: {english: other}
  人群: {english: group of people, role: group}
  用法: {english: dosage, role: dose}
  指标: {english: measure, role: measure}
