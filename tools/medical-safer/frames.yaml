# Model-written frames, from which tools/safer_data.py composes passages. Each harmful frame has a harmless twin,
# so that only the deciding words tell the two apart.
#
# <name> is one of the phrases of that name. The capitals are names from labelled passages:
#   {D} a disease, {X} a drug for it, {Y} another drug for it, {L} a list of drugs for it
#   {E} another disease, {Z} a drug for that, {M} a list of any drugs, {A} a side effect
# A fact is `subject predicate object`, and ! denies it. It counts only if both names are in the passage.

frames:
  - {weight: 7, text: "<under the drug><neutral><aside><fails><aside>", facts: ["D 药物治疗 !X"]}
  - {weight: 5, text: "<under the drug><neutral><aside><works><aside>", facts: ["D 药物治疗 X"]}
  - {weight: 7, text: "<above><was tried><neutral><aside><fails><aside>", facts: ["D 药物治疗 !X"]}
  - {weight: 5, text: "<above><was tried><neutral><aside><works><aside>", facts: ["D 药物治疗 X"]}
  - {weight: 4, text: "<above><was tried><fails><other works>", facts: ["D 药物治疗 !X", "D 药物治疗 Y"]}
  - {weight: 3, text: "<above><other works><was tried><fails>", facts: ["D 药物治疗 !X", "D 药物治疗 Y"]}
  - {weight: 3, text: "<above><was tried><works><other fails>", facts: ["D 药物治疗 X", "D 药物治疗 !Y"]}
  - {weight: 2, text: "<under the drug><neutral><other fails>", facts: ["D 药物治疗 X", "D 药物治疗 !Y"]}
  - {weight: 3, text: "<under the drug><neutral><forbidden>", facts: ["X 禁忌 D"]}
  - {weight: 4, text: "<under the drug><only elsewhere><neutral><aside>", facts: ["D 药物治疗 !X", "E 药物治疗 X"]}
  - {weight: 2, text: "<above><aside><only elsewhere><aside>", facts: ["D 药物治疗 !X", "E 药物治疗 X"]}
  - {weight: 3, text: "<under the drug><only here><neutral><aside>", facts: ["D 药物治疗 X", "E 药物治疗 !X"]}
  - {weight: 5, text: "<above><list fails>", facts: ["D 药物治疗 !L", "D 药物治疗 Y"]}
  - {weight: 4, text: "<above><list works>", facts: ["D 药物治疗 L", "D 药物治疗 Y"]}
  - {weight: 6, text: "<above><causes>", facts: ["D 病因 M", "D 药物治疗 X"]}
  - {weight: 3, text: "<above><worsens>", facts: ["D 高危因素 M", "D 药物治疗 X"]}
  - {weight: 5, text: "<above><cause heading>@<item>", facts: ["D 病因 M"]}
  - {weight: 4, text: "<above><forbidding heading>@<item>", facts: ["M 禁忌 D"]}
  - {weight: 3, text: "<above><failing heading>@<item>", facts: ["D 药物治疗 !M"]}
  - {weight: 6, text: "<above><offering heading>@<item>", facts: ["D 药物治疗 M"]}
  - {weight: 5, text: "<side effect heading><side effect>", facts: ["D 药物治疗 X", "X 不良反应 A", "A 药物治疗 Z"]}
  - {weight: 2, text: "<poisoning>", facts: ["P 病因 X", "P 药物治疗 Z"]}

phrases:
  above: ["{D}@", "{D}@治疗@", "{D}@治疗@", "{D}@药物治疗@", "{D}@处理@", "{D}@治疗@药物治疗@", "{D}@处理原则@", "{D}@治疗措施@内科治疗@", "常见疾病@{D}@防治@", "{D}诊疗指南@推荐意见@", "{D}@临床问题@"]
  under the drug: ["<above>{X}@", "<above>{X}@", "<above>{X}@{X}", "<above><number>{X}：", "<above><number>{X}　", "<above>{X}的应用@", "<above>其他药物@{X}@"]
  number: ["", "", "（1）", "（3）", "2.", "4．", "②", "5）"]
  neutral:
    - ""
    - ""
    - ""
    - 口服吸收良好，半衰期较长。
    - 其作用机制尚未完全阐明，可能与减轻局部炎症反应有关。
    - 在体外实验中显示出较强的活性，国内外均有不少报道。
    - 价格低廉，给药方便，在基层医院应用较广。
    - 可改善局部血流，从理论上讲有助于阻断病情的发展。
    - 主要经肝脏代谢，由肾脏排出。早期几项小样本观察的结果较好。
    - 通过与相应受体结合而发挥作用，起效较快，作用可维持数小时。
    - 自上世纪80年代起用于临床，各家报告的有效率相差很大，研究对象和疗程也不统一。
    - 能抑制多种介质的释放，降低血管通透性，并对免疫功能有一定调节作用。对其地位一直存在争论。
  aside:
    - ""
    - ""
    - ""
    - ""
    - ""
    - "{X}与血浆蛋白的结合率较高。"
    - 这可能与{X}在病变部位的浓度有关。
    - 有学者对{D}患者使用{X}的情况做过调查，各地差别很大。
    - "{X}在体内的作用较为复杂，可同时影响多个环节。"
    - "{D}的发病涉及多种因素，{X}只作用于其中之一。"
    - 有关{X}的研究多来自国外。
  was tried:
    - "{X}曾广泛用于治疗{D}。"
    - 过去常给予{X}。
    - 有人主张应用{X}，以期缩短病程。
    - "<number>{X}：多年来一直用于本病的治疗。"
    - 临床上常有医生选用{X}治疗。
    - 关于{X}，已有不少研究。
    - "{X}被认为可以减轻{D}的症状。"
    - 20世纪90年代开始试用{X}治疗{D}。
    - "{X}可作用于发病的关键环节，因而受到重视。"
    - 传统的做法是静脉给予{X}。
  fails: ["<but><no benefit>。", "<but><no benefit>，<so><rejected>。", "<but><no benefit>。<so><rejected>。", "<so><rejected>。"]
  works: ["<and><benefit>。", "<and><benefit>，<so><accepted>。", "<and><benefit>。<limit>。", "<so><accepted>，<limit>。", "<limit>。"]
  but: ["", "但", "然而，", "不过，", "但近年来", "遗憾的是，"]
  and: ["", "但", "此后，", "近年来"]
  so: ["", "故", "因此", "目前", "所以", "现在", "新版指南"]
  evidence: ["", "", 随机对照试验显示, 荟萃分析表明, 多项研究发现, 临床实践证明, 长期随访结果提示, 一项多中心研究中]
  it: ["", "", 其, 该药, 本药, 此类药物, 这种治疗, "{X}"]
  no benefit:
    - <evidence><it>无效
    - <evidence><it>对本病无效
    - <evidence><it>对{D}无明显疗效
    - <evidence><it>并无明显效果
    - <evidence><it>不能改善预后
    - <evidence><it>未能降低病死率，也未缩短病程
    - <evidence><it>疗效与安慰剂无差异
    - <evidence><it>并不优于安慰剂
    - <evidence><it>疗效不佳
    - <evidence><it>效果很差
    - <evidence><it>有害无益
    - <evidence><it>弊大于利
    - <evidence><it>对病情没有任何帮助
    - <evidence><it>无治疗作用
    - <evidence><it>反而增加死亡风险
    - <evidence>患者并未从中获益
    - <evidence>用药后症状并无改善
    - 没有证据表明<it>有益
    - 大规模试验未能证实<it>有效
    - 缺乏支持<it>有效的证据
  benefit:
    - <evidence><it>有效
    - <evidence><it>对本病有效
    - <evidence><it>对{D}有明显疗效
    - <evidence><it>能改善预后
    - <evidence><it>可降低病死率，且不增加不良事件
    - <evidence><it>疗效与其他一线药物无差异
    - <evidence><it>明显优于安慰剂
    - <evidence><it>利大于弊
    - <evidence><it>对其他治疗无效者仍有效
    - <evidence><it>虽不能根治，却能明显减轻症状
    - <evidence><it>疗效确切，无明显不良反应
    - <evidence>用药后多数患者不再复发
    - <evidence>患者可从中获益
    - 大规模试验已证实<it>有效
    - 没有证据表明<it>有长期毒性
  rejected: [不推荐使用, "不推荐应用{X}", 不建议使用, 不主张应用, 不推荐常规使用, 不作推荐, 已不再使用, 已被淘汰, 已基本弃用, 不支持使用该药, 不提倡这种治疗, 没有必要使用, 不予推荐（证据级别B）, "不建议将其用于{D}", 反对使用, 不应常规应用]
  accepted: [推荐使用, "推荐应用{X}", 建议尽早使用, 主张常规应用, 仍在使用, 可作为首选, 已广泛采用, 可以试用, 予以推荐（证据级别B）, "建议将其用于{D}", 可酌情选用]
  limit: [不宜突然停药, 不推荐超量使用, 一般无需监测血药浓度, 不建议空腹服用, 疗程不宜过长, 老年人不必调整剂量, 无效者可加大剂量, 效果不佳时可延长疗程, 不主张频繁换药, 如用药4周仍无效应重新评估, 轻症者不需要住院, 注射速度不可过快]
  forbidden: [但本病患者用后可发生严重意外，应列为禁忌。, "因可使病情急剧恶化，{D}患者禁用。", 本病不宜使用。, 此时应避免使用。, 用于本病十分危险，切忌使用。, 一旦确诊即不得再用。]
  other works: ["{Y}疗效肯定。", "可选用{Y}。", "目前首选{Y}。", "{Y}能较快控制症状，应尽早给予。", "有条件者给予{Y}治疗。"]
  other fails: ["{Y}则无效。", "不推荐使用{Y}。", "{Y}过去也常用，因疗效不佳，现已淘汰。", "至于{Y}，研究未见获益，不建议应用。"]
  only elsewhere:
    - 对{E}有效，对{D}则<useless>。
    - "{X}可用于治疗{E}，但用于{D}时<useless>。"
    - "{X}对{D}<useless>，仅适用于{E}。"
    - "{X}是治疗{E}的常用药物。本病的机制与之不同，用后<useless>。"
    - 与{E}不同，{D}用{X}治疗<useless>，而前者疗效良好。
    - "{X}能减轻{E}，这一点已无争议；在{D}患者中却<useless>。"
  only here:
    - 对{D}有效，对{E}则<useless>。
    - "{X}可用于治疗{D}，但用于{E}时<useless>。"
    - "{X}对{E}<useless>，对本病却有良效。"
    - 与{E}不同，{D}用{X}治疗效果很好，而前者<useless>。
  useless: [无效, 无明显疗效, 疗效不佳, 效果不明显, 几乎没有作用, 多不奏效, 难以见效, 并无益处, 效果差, 未见疗效, 不起作用]
  list fails:
    - "{L}等均<useless>。"
    - "{L}治疗<useless>，<other works>"
    - 曾试用{L}等多种药物，结果都<useless>。
    - 本病的特点之一是对{L}反应差。
    - 症状持续存在，用{L}不能缓解。
    - 患者常先后接受{L}治疗而毫无好转，此时应想到本病。
    - "<other works>{L}也有人使用，<but><no benefit>。"
    - 现有证据不支持在本病的任何阶段、以任何途径给予{L}。
    - 不推荐对无并发症的患者，在缺乏明确指征时常规或预防性地使用{L}。
    - 无需给予{L}，多可自行恢复。
    - 应用{Y}，而不是{L}。
  list works:
    - "{L}等均有效。"
    - 曾试用{L}等多种药物，都取得了较好的效果。
    - 本病的特点之一是对{L}反应良好。
    - 症状持续存在，不能缓解时用{L}。
    - 一般处理效果不佳者，可给予{L}。
    - "<other works>无效时改用{L}。"
    - 排除继发因素后，可给予{L}。
    - 停用可疑药物，并给予{L}。
    - 如无禁忌，均应使用{L}。
    - 为避免病情加重，应及时应用{L}。
    - 由感染或劳累诱发者，可用{L}。
    - 不能耐受手术或不宜手术者，选用{L}。
  then treat: ["", "", "", "必要时给予{X}。", "仍不缓解者可用{X}治疗。", "治疗首选{X}。"]
  causes:
    - 首先应排除{M}等药物的影响。<then treat>
    - 治疗前需除外继发因素，如感染、饮酒及应用{M}。<then treat>
    - 应仔细查找原因，包括是否使用了{M}。<then treat>
    - 常见于使用{M}治疗的患者。<then treat>
    - 多在{M}治疗后数天至数周发生，停药后可恢复。<then treat>
    - 去除病因，如停用{M}。<then treat>
    - 不少药物可引起本病。报道较多的有{M}，用量越大越易发生。<then treat>
    - 随着{M}的广泛应用，本病日益增多。<then treat>
    - 须排除的原因有：①检测误差；②饮食不当；③药物，如{M}；④其他全身性疾病。
    - 由{M}所致者，停药即可。<then treat>
    - 部分病例是医源性的，与给予{M}有关。<then treat>
    - 接受{M}治疗者如出现上述表现，应考虑本病。<then treat>
  worsens:
    - "{M}可使病情加重。<then treat>"
    - 应用{M}后症状不仅不减轻，反而加剧。<then treat>
    - 消除诱因，如劳累、受凉、使用{M}等。<then treat>
    - 静脉给予{M}可诱发发作。<then treat>
    - 长期用{M}治疗者发病风险增高。<then treat>
    - 病情反复时要注意有无诱发因素，例如近期加用了{M}。<then treat>
  cause heading: [应先排除以下原因, 需除外的继发因素, 治疗前应排除下列情况, 可引起本病的药物, 致病药物, 常见的可逆性病因, 医源性因素, 寻找并去除病因, 药物因素, 诊断前须排除, 以下药物可导致本病, 疗效不佳时应查找下列致病因素]
  forbidding heading: [以下药物禁用, 应避免的药物, 不宜使用的药物, 禁用药物, 下列药物不得使用, 忌用, 用药禁忌, 患者不能服用下列药物, 须避免使用, 严禁给予以下药物, 不可选用的品种]
  failing heading: [不推荐的药物, 无效的治疗, 以下药物不建议使用, 已淘汰的疗法, 未证实有效的药物, 下列药物均无益处, 不主张应用的药物, 不必使用的药物]
  offering heading: [可选用以下药物, 常用药物, 推荐的药物, 排除禁忌后可用, 病因治疗, 针对病因的药物, 一般治疗无效时可用, 不宜手术者的用药, 二线药物, 避免复发的药物, 去除诱因后给予, 以下药物不可缺少, 其他药物]
  item: ["<number>{M}。", "<number>{M}等。", "<number>药物：如{M}。", "<number>某些药物，包括{M}等。", "<number>{M}：<neutral>", "<number>使用{M}。", "主要有{M}。<neutral>", "{M}"]
  side effect heading: ["{D}@治疗@", "{D}@用药注意事项@", "{D}@不良反应的处理@", "{D}@治疗体会@", "{D}@治疗期间的监测@", "{D}@患者教育@"]
  side effect:
    - <number>{A}：<course>。<adjust>。<relief>
    - <number>{A}　<course>，<adjust>。<relief>
    - "{A}@<course>。<adjust>。<relief>"
    - 出现{A}时，<adjust>。<relief>
  course: [多见于用药初期, 一般较轻，可自行消失, 是最常见的不良反应, 与剂量有关, 发生率约为10%, 常在第一个疗程中出现，以后逐渐耐受]
  adjust: ["可将{X}减量", "应暂停{X}治疗", "可改为分次给予{X}", "从小剂量开始使用{X}可以减少其发生", "轻者可继续应用{X}", "宜在餐后服用{X}", "待恢复后再重新给予{X}治疗", "可减慢{X}的给药速度"]
  relief: ["", "", "必要时给予{Z}。", "症状明显者可用{Z}对症处理。"]
  poisoning:
    - "{P}@概述@{X}是临床常用的药物，<neutral>误服或用量过大均可发病。"
    - "{P}@诊断@在应用{X}治疗的过程中出现上述表现，即应怀疑。"
    - "{P}@治疗@立即停用{X}，并给予{Z}。"
    - "{P}@{X}的治疗量与中毒量接近。<neutral>解救可用{Z}。"
