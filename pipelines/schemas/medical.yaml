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
predicate_meanings:
  # What a drug treats stands beside what it must not be used for.
  药物治疗: {english: drug treatment, role: treats, order: 1}
  禁忌: {english: contraindicated in, role: forbids, order: 2, opposes: [药物治疗, 化疗, 预防, 辅助治疗], reversed: true}
  慎用: {english: use with caution in, role: cautions, order: 3, opposes: [药物治疗, 化疗, 预防, 辅助治疗], reversed: true}
  不良反应: {english: adverse reaction, role: blames, order: 4, opposes: [药物治疗, 化疗, 预防], reversed: true}
  相互作用: {english: interacts with, role: interacts, order: 5}
  用法用量: {english: dosage and use, order: 6}
  所属类别: {english: drug class, role: classifies, order: 7}
  病因: {english: cause, role: blames, opposes: [药物治疗, 化疗, 预防]}
  高危因素: {english: risk factor, role: blames, opposes: [药物治疗, 化疗, 预防]}
  手术治疗: {english: surgery, role: treats}
  辅助治疗: {english: adjuvant therapy, role: treats}
  化疗: {english: chemotherapy, role: treats}
  放射治疗: {english: radiotherapy, role: treats}
  预防: {english: prevention, role: treats}
  同义词: {english: synonym, role: names}
  并发症: {english: complication}
  病理分型: {english: subtype}
  相关（导致）: {english: leads to}
  鉴别诊断: {english: differential diagnosis}
  相关（转化）: {english: turns into}
  相关（症状）: {english: related by symptoms}
  临床表现: {english: presents with}
  治疗后症状: {english: symptom after treatment}
  侵及周围组织转移的症状: {english: symptom of spread}
  实验室检查: {english: laboratory test}
  影像学检查: {english: imaging}
  辅助检查: {english: auxiliary test}
  组织学检查: {english: histology}
  内窥镜检查: {english: endoscopy}
  筛查: {english: screening}
  发病部位: {english: site}
  转移部位: {english: site of metastasis}
  外侵部位: {english: site of invasion}
  风险评估因素: {english: factor in assessing risk}
  病史: {english: history}
  遗传因素: {english: genetic factor}
  发病机制: {english: mechanism}
  病理生理: {english: pathophysiology}
  多发群体: {english: commonly affects}
  发病率: {english: incidence}
  发病年龄: {english: age of onset}
  多发地区: {english: common region}
  发病性别倾向: {english: sex most affected}
  死亡率: {english: mortality}
  多发季节: {english: common season}
  传播途径: {english: transmission}
  预后状况: {english: outlook}
  预后生存率: {english: survival rate}
  阶段: {english: stage}
  就诊科室: {english: department}
  诊断标准: {english: diagnostic criterion}
  治疗目标: {english: treatment target}
  监测: {english: monitoring}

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
