# Names that share a word, as 肝、肾功能不全 stands for 肝功能不全 and 肾功能不全. They are completed only where a
# family below makes it sure. Entries are regular expressions, matched against simplified characters.

# `members` are the words that can stand in one list. `ending` is what each full name has right after its member, and
# an earlier member may have it too, as in 轻度、中度. `shared` must come next.
families:
  - {members: 亚急|急|慢|原发|继发|良|恶, ending: 性}
  - {members: 极重|危重|轻|中|重, ending: "[度型]"}
  - {members: "[甲乙丙丁戊]", ending: 型}
  - {members: "[Ⅰ-Ⅴ]|I{1,3}|IV", ending: "[型度期级类]"}
  - {members: "[1-5一二三四]", ending: "[型度期级代]", may_be_numbering: true}
  - {members: 长|中|短|速, ending: 效}
  - {members: 妊娠|哺乳, ending: 期}
  - {members: 动|静, ending: 脉}
  - {members: 心|肝|肾|肺, shared: "脏?(功能|衰竭|损[害伤]|毒性|移植|疾病)"}
  - {members: 心脏|肝脏|肾脏, shared: "功能|衰竭|损[害伤]|毒性|移植|疾病"}
  - {members: 耳|肾|肝, shared: "毒性"}
  - {members: 肝|脾|淋巴结, shared: "肿大"}
  - {members: 心|脑, shared: "血管"}
  - {members: 胃|十二指肠, shared: "溃疡"}
  - {members: 肾|输尿管|膀胱, shared: "结石"}
  - {members: 胆|肾, shared: "绞痛"}
  - {members: 呼吸|循环, shared: "衰竭"}
  - {members: 血|尿|粪便|大便|粪|便|痰|骨髓|脑脊液, shared: "常规|(细菌)?培养"}
  - {members: 白细胞|血小板|中性粒细胞|红细胞, shared: "(计数)?(减少|降低|升高|增多)"}
  - {members: 细菌|真菌|病毒, shared: "感染"}
  - {members: 镇静|镇痛|催眠|镇咳|祛痰|平喘|抗凝|抗血小板, shared: "药"}
  - {members: 干|湿, shared: "性?[啰罗]音"}
  - {members: 上|下, shared: "肢|呼吸道|消化道|尿路"}

# A word before the list that each full name has too.
degrees:
  - 严重的?|明显的?|轻度|中重度|中度|重度|晚期|终末期|急性|慢性|活动性|第

# Any other Chinese word before the first member may be part of it, as in 恶心、肝功能异常 and 脂肪肝、肾功能不全.
words_before:
  - "[于有伴致和及或与的者为是如在对无见因等含查测用选]|治疗|预防|并发?|包括|引起|出现|发生|患"
