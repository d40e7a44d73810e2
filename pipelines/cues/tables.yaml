# The words by which a table's header is known and understood. Entries are regular expressions, matched against a
# column's title once it is simplified, half-width and lower-cased.

# How the title of a column ends, before any unit in brackets. A row of these is a header, and no data.
titles:
  - 名|名称|序号|编号|编码|代码|项目|指标|参数|终点|内容|说明|备注|定义|标准|特[点征]|要点|意义|结果|来源|作用|机制|疗效|毒性|水平
  - 分[类型期级层组值]\d?|类[别型]|种类|[级等组]别|等级|程度|阶段|部位|系统|人群|对象|年龄|因素|评分|得分|例数|发生率|频[率次]
  - ^疾病|^病种|^药|药[物品]|用药|制剂|剂型|规格|方案|方[法式]|措施|推荐|建议|证据|途径|时间|疗程|次数|周期|目标|范围|值
  - n ?= ?\d+

# How the title ends of a column that says something about its row's disease or drug.
aspects:
  - 症状|体征|表现|病因|诊断|检查|并发症|预防|预后|治疗|处理|治疗药物|[首次备]选(药物?)?|[一二三]线(药物?)?|推荐药物
  - 适应[证症]|禁忌[证症]?|[禁慎]用(药物?|人群)?|不良反应|副作用|相互作用|注意事项|用法|用量|剂量

# A column with one of these in its title only numbers or groups the rows, so the next column names them too.
groups:
  - 序号|编号|编码|类$|类别|系统|^no|^id$

# A second column with one of these in its title names the rows.
names:
  - 药|(?<!英文)名(称|\W|$)|疾病|病种|项目|方案|制剂|型$|期$|人群|类$|类别

# Columns that divide the patients. Each of them holds for the rest of its row.
strata:
  - 分层|分组|治疗阶段

# Two columns with one of these in their titles are lists of choices, even where one of them is the first.
choices:
  - "[首次备优]选|其他方案|级推荐|[一二三]线|[禁慎可]用"

# Two columns whose titles end like this list drugs side by side, and neither names the other.
drugs:
  - 药[物品]?|方案|制剂|治疗|[首次备]选|[禁慎]用

# The column of a spreadsheet that its other columns are about. It is read first, wherever it stands.
subjects:
  - ^(疾病|病种|药品|病名|药名|(疾病|药[品物]|通用)名称?)$

# It stays behind a column with one of these titles, since a dose that follows the two holds for that case alone.
cases:
  - 适应[证症]|诊断
