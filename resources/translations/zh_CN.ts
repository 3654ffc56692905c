<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
<context>
    <name>fcm</name>
    <message>
        <source>Clustering</source>
        <translation>聚类</translation>
    </message>
    <message>
        <source>higher is better</source>
        <translation>越大越好</translation>
    </message>
    <message>
        <source>lower is better</source>
        <translation>越小越好</translation>
    </message>
    <message>
        <source>nearest 0 is best</source>
        <translation>越接近 0 越好</translation>
    </message>
    <message>
        <source>look for the bend</source>
        <translation>寻找拐点</translation>
    </message>
    <message>
        <source>it needs fuzzy memberships</source>
        <translation>需要模糊隶属度</translation>
    </message>
    <message>
        <source>it is meant for hard clusters</source>
        <translation>仅适用于硬聚类</translation>
    </message>
    <message>
        <source>this method&apos;s distances are exponential and cannot be added up</source>
        <translation>此方法的距离为指数形式，不能相加</translation>
    </message>
    <message>
        <source>it needs complete rows</source>
        <translation>需要无缺失值的样本</translation>
    </message>
    <message>
        <source>it needs at most {most} columns</source>
        <translation>最多支持 {most} 列</translation>
    </message>
    <message>
        <source>{name} (reconstruction)</source>
        <translation>{name}（据论文重建）</translation>
    </message>
    <message>
        <source>Partition coefficient</source>
        <translation>划分系数</translation>
    </message>
    <message>
        <source>How crisp the memberships are. It tends to favor few clusters.</source>
        <translation>隶属度的清晰程度。倾向于较小的聚类数。</translation>
    </message>
    <message>
        <source>Partition entropy</source>
        <translation>划分熵</translation>
    </message>
    <message>
        <source>How undecided the memberships are. It tends to favor few clusters.</source>
        <translation>隶属度的不确定程度。倾向于较小的聚类数。</translation>
    </message>
    <message>
        <source>Modified partition coefficient</source>
        <translation>修正划分系数</translation>
    </message>
    <message>
        <source>The partition coefficient, rescaled to run from 0 to 1 for every c.</source>
        <translation>经过缩放的划分系数，对任何 c 取值都在 0 到 1 之间。</translation>
    </message>
    <message>
        <source>Fuzziness performance index</source>
        <translation>模糊性能指数</translation>
    </message>
    <message>
        <source>How much the clusters share their rows; usual in management-zone work.</source>
        <translation>各簇共享样本的程度；常用于管理分区研究。</translation>
    </message>
    <message>
        <source>Normalized classification entropy</source>
        <translation>归一化分类熵</translation>
    </message>
    <message>
        <source>The partition entropy, rescaled to run from 0 to 1 for every c.</source>
        <translation>经过缩放的划分熵，对任何 c 取值都在 0 到 1 之间。</translation>
    </message>
    <message>
        <source>Fan&apos;s FP</source>
        <translation>Fan 的 FP 指标</translation>
    </message>
    <message>
        <source>Whether all clusters are equally crisp.</source>
        <translation>各簇是否同样清晰。</translation>
    </message>
    <message>
        <source>Kim&apos;s overlap</source>
        <translation>Kim 重叠度</translation>
    </message>
    <message>
        <source>How much pairs of clusters overlap, counting undecided rows most.</source>
        <translation>各簇两两重叠的程度，归属不明确的样本权重最大。</translation>
    </message>
    <message>
        <source>Fukuyama–Sugeno</source>
        <translation>Fukuyama–Sugeno</translation>
    </message>
    <message>
        <source>The spread within clusters, less the spread between them.</source>
        <translation>簇内离散度减去簇间离散度。</translation>
    </message>
    <message>
        <source>Xie–Beni</source>
        <translation>Xie–Beni</translation>
    </message>
    <message>
        <source>The spread within clusters, over the gap between the two nearest centers.</source>
        <translation>簇内离散度与最近两个聚类中心的间距之比。</translation>
    </message>
    <message>
        <source>Kwon</source>
        <translation>Kwon</translation>
    </message>
    <message>
        <source>Xie–Beni with a penalty that keeps it from falling at very many clusters.</source>
        <translation>加入惩罚项的 Xie–Beni，避免聚类数很大时持续下降。</translation>
    </message>
    <message>
        <source>PBMF</source>
        <translation>PBMF</translation>
    </message>
    <message>
        <source>Rewards few, tight clusters that lie far apart.</source>
        <translation>偏好数量少、紧致且彼此远离的簇。</translation>
    </message>
    <message>
        <source>Graded distance</source>
        <translation>分级距离指数</translation>
    </message>
    <message>
        <source>How far each row&apos;s best cluster leads its second best.</source>
        <translation>每个样本的最大隶属度比次大隶属度高出多少。</translation>
    </message>
    <message>
        <source>Silhouette</source>
        <translation>轮廓系数</translation>
    </message>
    <message>
        <source>How much nearer rows are to their own cluster than to the next; firm rows count most.</source>
        <translation>各样本离所属簇比离次近簇近多少；归属明确的样本权重最大。</translation>
    </message>
    <message>
        <source>Fuzzy hypervolume (log)</source>
        <translation>模糊超体积（对数）</translation>
    </message>
    <message>
        <source>The total volume that the clusters take up.</source>
        <translation>各簇所占的总体积。</translation>
    </message>
    <message>
        <source>SC</source>
        <translation>SC</translation>
    </message>
    <message>
        <source>Overlap and spread in equal parts, each relative to its largest in the sweep.</source>
        <translation>重叠度与离散度各占一半，均以本次扫描中的最大值为基准。</translation>
    </message>
    <message>
        <source>CSD</source>
        <translation>CSD</translation>
    </message>
    <message>
        <source>Compactness, separation and clarity together; α is the weight of compactness.</source>
        <translation>综合紧致度、分离度和清晰度；α 为紧致度的权重。</translation>
    </message>
    <message>
        <source>Nearest-pair CSD</source>
        <translation>CSD（最近中心对）</translation>
    </message>
    <message>
        <source>CSD with the separation of the two nearest centers.</source>
        <translation>以最近两个聚类中心计算分离度的 CSD。</translation>
    </message>
    <message>
        <source>Nearest centers</source>
        <translation>最小中心距离</translation>
    </message>
    <message>
        <source>As in Mfuzz: it drops sharply once a true cluster is split.</source>
        <translation>与 Mfuzz 相同：真实的簇一旦被拆分，该值便急剧下降。</translation>
    </message>
    <message>
        <source>Squared error (SSE)</source>
        <translation>误差平方和（SSE）</translation>
    </message>
    <message>
        <source>The elbow curve: past the right number, more clusters gain little.</source>
        <translation>肘部曲线：超过合适的聚类数后，再增加簇收效甚微。</translation>
    </message>
    <message>
        <source>SSE + λk</source>
        <translation>SSE + λk</translation>
    </message>
    <message>
        <source>The squared error plus a price λ for each cluster. Automatic λ finds the elbow.</source>
        <translation>误差平方和加上每个簇的代价 λ。自动选择的 λ 可找到肘部。</translation>
    </message>
    <message>
        <source>Calinski–Harabasz</source>
        <translation>Calinski–Harabasz</translation>
    </message>
    <message>
        <source>The variance between clusters over the variance within them.</source>
        <translation>簇间方差与簇内方差之比。</translation>
    </message>
    <message>
        <source>Davies–Bouldin</source>
        <translation>Davies–Bouldin</translation>
    </message>
    <message>
        <source>How close each cluster is to its most similar neighbor.</source>
        <translation>每个簇与其最相似的簇的接近程度。</translation>
    </message>
    <message>
        <source>FCM was chosen: the clusters are alike in shape, and none is tilted.</source>
        <translation>选用 FCM：各簇形状相近，且都不倾斜。</translation>
    </message>
    <message>
        <source>FCM was chosen: learning shapes with M-FCM gives no distinct clusters.</source>
        <translation>选用 FCM：用 M-FCM 学习形状也得不到可区分的簇。</translation>
    </message>
    <message>
        <source>FCM was chosen: M-FCM, which also learns shapes, finds the same clusters.</source>
        <translation>选用 FCM：能学习形状的 M-FCM 也得到相同的簇。</translation>
    </message>
    <message>
        <source>M-FCM was chosen: the clusters are not round, and it follows their shapes.</source>
        <translation>选用 M-FCM：各簇不是球形，它能贴合簇的形状。</translation>
    </message>
    <message>
        <source>Gath–Geva was chosen for c = {c}: it also weighs each cluster&apos;s size, and fits the rows better than {other}.</source>
        <translation>c = {c} 选用 Gath–Geva：它还考虑各簇的大小，比 {other} 更贴合数据。</translation>
    </message>
    <message>
        <source>FCM was chosen: it is the usual method for the shapes of profiles.</source>
        <translation>选用 FCM：比较曲线形状时通常用它。</translation>
    </message>
    <message>
        <source>FCM was chosen: it compares colors as the eye does.</source>
        <translation>选用 FCM：它按人眼的感知比较颜色。</translation>
    </message>
    <message>
        <source>FCM was chosen: the other methods would make a cluster of smoothed borders.</source>
        <translation>选用 FCM：其他方法会把平滑后的边界当成一个簇。</translation>
    </message>
    <message>
        <source>FCM was chosen: it keeps the scaling, weights and start that were set.</source>
        <translation>选用 FCM：它保留所设定的缩放、权重和初始化。</translation>
    </message>
    <message>
        <source>FCM was chosen: it can cluster rows with gaps.</source>
        <translation>选用 FCM：它能对含缺失值的样本聚类。</translation>
    </message>
    <message>
        <source>FCM was chosen: equal values at a detection limit would mislead the others.</source>
        <translation>选用了 FCM：检出限处的大量相同值会误导其他方法。</translation>
    </message>
    <message>
        <source>FCM was chosen: with one column or one cluster, shapes change nothing.</source>
        <translation>选用 FCM：只有一列或一个簇时，形状不起作用。</translation>
    </message>
    <message>
        <source>FCM was chosen: there are too many columns to learn each cluster&apos;s shape.</source>
        <translation>选用 FCM：列数太多，无法学习每个簇的形状。</translation>
    </message>
    <message>
        <source>FCM was chosen: a category or yes/no column would mislead the other methods.</source>
        <translation>选用 FCM：类别列或是/否列会误导其他方法。</translation>
    </message>
    <message>
        <source>Comparing methods</source>
        <translation>正在比较方法</translation>
    </message>
    <message>
        <source>Give at least one number of clusters, or a range like 2..10.</source>
        <translation>请至少给出一个聚类数，或一个范围，如 2..10。</translation>
    </message>
    <message>
        <source>The range {range} runs backwards.</source>
        <translation>范围 {range} 的起点大于终点。</translation>
    </message>
    <message>
        <source>Number of clusters</source>
        <translation>聚类数</translation>
    </message>
    <message>
        <source>The numbers of clusters to try, such as 2..10 or 3,5,8.</source>
        <translation>要尝试的聚类数，如 2..10 或 3,5,8。</translation>
    </message>
    <message>
        <source>Widen the range</source>
        <translation>自动扩大范围</translation>
    </message>
    <message>
        <source>Go beyond 2..10 while more clusters look better. Any other range is kept.</source>
        <translation>当更多的簇看起来更好时，自动超出 2..10。其他范围保持不变。</translation>
    </message>
    <message>
        <source>Values of m</source>
        <translation>m 的取值</translation>
    </message>
    <message>
        <source>Several values of m to compare, such as 1.3, 1.6, 2.</source>
        <translation>要比较的多个 m 值，如 1.3, 1.6, 2。</translation>
    </message>
    <message>
        <source>Methods</source>
        <translation>方法</translation>
    </message>
    <message>
        <source>Several methods to compare. The first gives the recommendation.</source>
        <translation>要比较的多种方法。推荐结果以第一种为准。</translation>
    </message>
    <message>
        <source>Deciding indices</source>
        <translation>决定性指标</translation>
    </message>
    <message>
        <source>The indices whose vote alone chooses c. Without any, three indices vote, and the gaps between clusters can overrule them.</source>
        <translation>仅由这些指标投票决定 c。不选时由三个指标投票，簇间间隔可以推翻投票结果。</translation>
    </message>
    <message>
        <source>CSD&apos;s α</source>
        <translation>CSD 的 α</translation>
    </message>
    <message>
        <source>The weight of compactness in CSD; separation gets the rest.</source>
        <translation>CSD 中紧致度的权重，其余权重归分离度。</translation>
    </message>
    <message>
        <source>Price λ</source>
        <translation>代价 λ</translation>
    </message>
    <message>
        <source>What each cluster costs in SSE + λk.</source>
        <translation>SSE + λk 中每个簇的代价。</translation>
    </message>
    <message>
        <source>The silhouette is measured on a sample of {rows} rows.</source>
        <translation>轮廓系数根据抽取的 {rows} 个样本计算。</translation>
    </message>
    <message>
        <source>Trying numbers of clusters</source>
        <translation>正在尝试不同的聚类数</translation>
    </message>
    <message>
        <source>{name} dissolves in {share:.0%} of resamples.</source>
        <translation>{name} 在 {share:.0%} 的重抽样中瓦解。</translation>
    </message>
    <message>
        <source>{name} comes back, but its border shifts.</source>
        <translation>{name} 能够重现，但边界有变动。</translation>
    </message>
    <message>
        <source>{name} is stable.</source>
        <translation>{name} 是稳定的。</translation>
    </message>
    <message>
        <source>Refitting on resamples</source>
        <translation>正在重抽样并重新拟合</translation>
    </message>
    <message>
        <source>Checking for structure</source>
        <translation>正在检验聚类结构</translation>
    </message>
    <message>
        <source>These indices cannot decide here: {names}.</source>
        <translation>这些指标在此无法参与决定：{names}。</translation>
    </message>
    <message>
        <source>Confidence is high: the clusters lie clearly apart.</source>
        <translation>可信度高：各簇明显分开。</translation>
    </message>
    <message>
        <source>Confidence is medium: the clusters are distinct, but another c is defensible.</source>
        <translation>可信度中等：各簇可以区分，但其他 c 也说得通。</translation>
    </message>
    <message>
        <source>Confidence is low: the clusters run into each other.</source>
        <translation>可信度低：各簇相互交融。</translation>
    </message>
    <message>
        <source>{c} broad groups</source>
        <translation>{c} 个大类</translation>
    </message>
    <message>
        <source>{c} finer groups</source>
        <translation>{c} 个细类</translation>
    </message>
    <message>
        <source>{c:# group|# groups}</source>
        <translation>{c} 类</translation>
    </message>
    <message>
        <source>No clear clusters</source>
        <translation>没有明显的簇</translation>
    </message>
    <message>
        <source>Recommended: c = {c}</source>
        <translation>推荐：c = {c}</translation>
    </message>
    <message>
        <source>The table is no more clustered than random tables like it. As a practical division, take c = {c}.</source>
        <translation>该表的聚集程度不高于同类随机表。作为实用的划分，可取 c = {c}。</translation>
    </message>
    <message>
        <source>Also consider: {offers}.</source>
        <translation>也可考虑：{offers}。</translation>
    </message>
    <message>
        <source>This is the end of the range; try a wider one.</source>
        <translation>该值已在范围的边界上，请尝试更大的范围。</translation>
    </message>
    <message>
        <source>c = {cs} needed a lower m or collapsed, which counts against them.</source>
        <translation>c = {cs} 需要更小的 m 或发生坍缩，这对它们不利。</translation>
    </message>
    <message>
        <source>Beyond c = {c}, more clusters gain little.</source>
        <translation>超过 c = {c} 后，增加簇数收益很小。</translation>
    </message>
    <message>
        <source>A small group lies clearly apart, so it has a cluster of its own.</source>
        <translation>有一小组样本明显与其余分开，因此单独成簇。</translation>
    </message>
    <message>
        <source>The indices vote for c = {voted}, but the {c} clusters all lie apart.</source>
        <translation>指标投票选 c = {voted}，但 {c} 个簇都彼此分开。</translation>
    </message>
    <message>
        <source>{agree} of {all} indices agree, among c = {cs}.</source>
        <translation>在 c = {cs} 之中，{all} 个指标有 {agree} 个一致。</translation>
    </message>
    <message>
        <source>{agree} of {all} indices agree.</source>
        <translation>{all} 个指标中有 {agree} 个支持此结果。</translation>
    </message>
    <message>
        <source>There is not enough memory. Use fewer rows, columns or clusters.</source>
        <translation>内存不足。请减少行数、列数或聚类数。</translation>
    </message>
    <message>
        <source>Stopped.</source>
        <translation>已停止。</translation>
    </message>
    <message>
        <source>{problem}. See “{command} --help”.</source>
        <translation>{problem}。请参阅“{command} --help”。</translation>
    </message>
    <message>
        <source>Fuzzy clustering of tables.</source>
        <translation>对表格数据进行模糊聚类。</translation>
    </message>
    <message>
        <source>A saved project.</source>
        <translation>已保存的项目。</translation>
    </message>
    <message>
        <source>A table, or a saved project.</source>
        <translation>数据表或已保存的项目。</translation>
    </message>
    <message>
        <source>Show no progress bar.</source>
        <translation>不显示进度条。</translation>
    </message>
    <message>
        <source>Show how a table is read.</source>
        <translation>显示表格的读取方式。</translation>
    </message>
    <message>
        <source>Cluster a table. Without -c, try 2..10 and take the recommended number.</source>
        <translation>对表格聚类。未指定 -c 时，尝试 2..10 并采用推荐的聚类数。</translation>
    </message>
    <message>
        <source>Compare numbers of clusters, values of m and methods.</source>
        <translation>比较不同的聚类数、m 值和方法。</translation>
    </message>
    <message>
        <source>Place new rows in the clusters of a saved project.</source>
        <translation>将新样本归入已保存项目的各簇。</translation>
    </message>
    <message>
        <source>Repeat the published comparison of FCM and M-FCM.</source>
        <translation>复现论文中 FCM 与 M-FCM 的比较。</translation>
    </message>
    <message>
        <source>The language of messages and of the report.</source>
        <translation>消息和报告所用的语言。</translation>
    </message>
    <message>
        <source>Choices: {choices}.</source>
        <translation>可选值：{choices}。</translation>
    </message>
    <message>
        <source>A number, or: {words}.</source>
        <translation>数值，或：{words}。</translation>
    </message>
    <message>
        <source>on</source>
        <translation>开启</translation>
    </message>
    <message>
        <source>Default: {value}.</source>
        <translation>默认：{value}。</translation>
    </message>
    <message>
        <source>Reading (detected unless given)</source>
        <translation>读取（未指定则自动检测）</translation>
    </message>
    <message>
        <source>The column of known classes: not clustered, but compared with the clusters.</source>
        <translation>已知类别所在的列：不参与聚类，仅用于与聚类结果比较。</translation>
    </message>
    <message>
        <source>For a picture: a picture of its true labels, for accuracy and Dice.</source>
        <translation>用于图像：真实标签图，用来计算准确率和 Dice 系数。</translation>
    </message>
    <message>
        <source>Steps (applied in the order typed)</source>
        <translation>步骤（按输入顺序执行）</translation>
    </message>
    <message>
        <source>Repeat that project&apos;s reading, steps, roles and settings on this file.</source>
        <translation>对此文件重复该项目的读取方式、步骤、角色和设置。</translation>
    </message>
    <message>
        <source>As it is taught: random memberships, m = 2, one start, plain iteration.</source>
        <translation>标准算法：随机隶属度、m = 2、单次初始化、普通迭代。</translation>
    </message>
    <message>
        <source>For a project: start from the defaults, not from its own settings.</source>
        <translation>对于项目：从默认设置开始，而不使用项目自身的设置。</translation>
    </message>
    <message>
        <source>Preparation</source>
        <translation>预处理</translation>
    </message>
    <message>
        <source>Choosing the number of clusters</source>
        <translation>选择聚类数</translation>
    </message>
    <message>
        <source>Do not check whether the table is more clustered than random tables.</source>
        <translation>不检验表格的聚类结构是否强于随机数据。</translation>
    </message>
    <message>
        <source>Results</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>The folder for the result files. Without it, the results are only printed.</source>
        <translation>存放结果文件的文件夹。未指定时只显示结果。</translation>
    </message>
    <message>
        <source>For a picture: also write each cluster&apos;s mask and memberships into --out.</source>
        <translation>用于图像：同时把每个簇的掩膜和隶属度图写入 --out。</translation>
    </message>
    <message>
        <source>All tables in one workbook.</source>
        <translation>将所有表格写入一个工作簿。</translation>
    </message>
    <message>
        <source>A report with figures: a web page, or for Word if the name ends in .docx.</source>
        <translation>带图的报告：网页；文件名以 .docx 结尾时为 Word 文档。</translation>
    </message>
    <message>
        <source>The folder for a list of each cluster&apos;s identifiers.</source>
        <translation>保存各簇成员名单的文件夹。</translation>
    </message>
    <message>
        <source>For a map: polygons with their hectares, as .geojson or .shp. Smooths by default.</source>
        <translation>用于地图：导出带公顷数的分区多边形（.geojson 或 .shp）。默认做平滑。</translation>
    </message>
    <message>
        <source>A project, for the window and for fcm predict.</source>
        <translation>项目文件，供图形界面和 fcm predict 使用。</translation>
    </message>
    <message>
        <source>Names for the clusters, in their order, with commas between.</source>
        <translation>各簇的名称，按顺序排列，以英文逗号分隔。</translation>
    </message>
    <message>
        <source>Name the clusters that have no name after what sets them apart.</source>
        <translation>按各簇的突出特征，为尚未命名的簇命名。</translation>
    </message>
    <message>
        <source>Mark the rows whose largest membership reaches this as core rows.</source>
        <translation>将最大隶属度达到此值的样本标为核心样本。</translation>
    </message>
    <message>
        <source>Refit on N resamples ({n} unless given) to see which clusters come back.</source>
        <translation>在 N 个重抽样样本（默认 {n} 个）上重新拟合，查看哪些簇能够重现。</translation>
    </message>
    <message>
        <source>The project&apos;s run to use, counted from 1 as fcm inspect lists them.</source>
        <translation>使用项目中的第几次运行，按 fcm inspect 列出的顺序从 1 计数。</translation>
    </message>
    <message>
        <source>The folder for memberships.csv. Without it, the results are only printed.</source>
        <translation>存放 memberships.csv 的文件夹。未指定时只显示结果。</translation>
    </message>
    <message>
        <source>Reading (detected, or as for the project&apos;s table)</source>
        <translation>读取（自动检测，或与项目中的表格相同）</translation>
    </message>
    <message>
        <source>The Pima diabetes table, which cannot ship with the program.</source>
        <translation>Pima 糖尿病数据表，该数据不能随程序分发。</translation>
    </message>
    <message>
        <source>How many seeds to average.</source>
        <translation>对多少个随机种子的结果取平均。</translation>
    </message>
    <message>
        <source>The project holds no run to predict with.</source>
        <translation>项目中没有可用于预测的运行结果。</translation>
    </message>
    <message>
        <source>Pima cannot ship with the program; add it with --pima FILE.</source>
        <translation>Pima 数据不能随程序分发；可用 --pima FILE 添加。</translation>
    </message>
    <message>
        <source>A project&apos;s table is already read, so {options} cannot apply.</source>
        <translation>项目中的表格已经读入，因此 {options} 不适用。</translation>
    </message>
    <message>
        <source>{name}: {rows:# row|# rows}, {columns:# column|# columns}</source>
        <translation>{name}：{rows} 行，{columns} 列</translation>
    </message>
    <message>
        <source>Warning: {text}</source>
        <translation>警告：{text}</translation>
    </message>
    <message>
        <source>A run would prepare the table like this:</source>
        <translation>运行时将对表格作如下预处理：</translation>
    </message>
    <message>
        <source>Sheets: {sheets}</source>
        <translation>工作表：{sheets}</translation>
    </message>
    <message>
        <source>shown</source>
        <translation>当前显示</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Method</source>
        <translation>方法</translation>
    </message>
    <message>
        <source>{series}; * marks each index&apos;s pick.</source>
        <translation>{series}；* 表示各指标选出的值。</translation>
    </message>
    <message>
        <source>{series} points to c = {c}.</source>
        <translation>{series} 的结果支持 c = {c}。</translation>
    </message>
    <message>
        <source>{run} on {rows:# row|# rows} of {n:# column|# columns}: {columns}</source>
        <translation>{run}，共 {rows} 个样本、{n} 列：{columns}</translation>
    </message>
    <message>
        <source>Cluster</source>
        <translation>簇</translation>
    </message>
    <message>
        <source>Zones</source>
        <translation>分区</translation>
    </message>
    <message>
        <source>Hectares</source>
        <translation>公顷</translation>
    </message>
    <message>
        <source>Placed {n:# row|# rows} by {run}.</source>
        <translation>已按 {run} 将 {n} 个样本归类。</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>样本</translation>
    </message>
    <message>
        <source>Far</source>
        <translation>远离各簇</translation>
    </message>
    <message>
        <source>Data set</source>
        <translation>数据集</translation>
    </message>
    <message>
        <source>Published c</source>
        <translation>论文中的 c</translation>
    </message>
    <message>
        <source>Accuracy</source>
        <translation>准确率</translation>
    </message>
    <message>
        <source>Seconds</source>
        <translation>耗时（秒）</translation>
    </message>
    <message>
        <source>The c that each index picks from 2..10, and the accuracy at the published c.</source>
        <translation>各指标在 2..10 中选出的 c，以及取论文中的 c 时的准确率。</translation>
    </message>
    <message>
        <source>Wrote {path}</source>
        <translation>已写入 {path}</translation>
    </message>
    <message>
        <source>--least-area has no effect without --zones.</source>
        <translation>没有 --zones 时，--least-area 不起作用。</translation>
    </message>
    <message>
        <source>fcm run takes one c. For a range, use fcm sweep.</source>
        <translation>fcm run 只接受一个 c。如需尝试一个范围，请使用 fcm sweep。</translation>
    </message>
    <message>
        <source>{option} has no effect with one c.</source>
        <translation>只有一个 c 时，{option} 不起作用。</translation>
    </message>
    <message>
        <source>{option} has no effect without --out.</source>
        <translation>未指定 --out 时，{option} 不起作用。</translation>
    </message>
    <message>
        <source>{option} has no effect with {method}.</source>
        <translation>{option} 对 {method} 不起作用。</translation>
    </message>
    <message>
        <source>--cluster-names has {names} names for {c:# cluster|# clusters}.</source>
        <translation>--cluster-names 给出了 {names} 个名称，但簇有 {c} 个。</translation>
    </message>
    <message>
        <source>For the step typed before it.</source>
        <translation>作用于它前面的那个步骤。</translation>
    </message>
    <message>
        <source>After {options}.</source>
        <translation>写在 {options} 之后。</translation>
    </message>
    <message>
        <source>{option} must follow one of: {options}.</source>
        <translation>{option} 必须跟在以下选项之一后面：{options}。</translation>
    </message>
    <message>
        <source>This needs about {needed:.1f} GB of memory and {free:.1f} GB is free. About {rows:# row|# rows} would fit; fewer columns or clusters help too.</source>
        <translation>此操作约需 {needed:.1f} GB 内存，当前可用 {free:.1f} GB，约可处理 {rows} 行；减少列数或聚类数也有帮助。</translation>
    </message>
    <message>
        <source>The file holds {size:.1f} GB of data; the limit is {limit:.0f} GB.</source>
        <translation>文件含有 {size:.1f} GB 数据，上限为 {limit:.0f} GB。</translation>
    </message>
    <message>
        <source>The table has at least {rows:# row|# rows} of {columns:# column|# columns}; the limit is {most_columns} columns and {most_cells} cells.</source>
        <translation>表格至少有 {rows} 行、{columns} 列；上限为 {most_columns} 列、{most_cells} 个单元格。</translation>
    </message>
    <message>
        <source>The table needs about {needed:.1f} GB of memory, and {free:.1f} GB is free. Close other programs, or save fewer rows or columns.</source>
        <translation>表格约需 {needed:.1f} GB 内存，当前可用 {free:.1f} GB。请关闭其他程序，或减少文件的行数或列数。</translation>
    </message>
    <message>
        <source>Yes</source>
        <translation>是</translation>
    </message>
    <message>
        <source>No</source>
        <translation>否</translation>
    </message>
    <message>
        <source>Given centers</source>
        <translation>给定的聚类中心</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>{name} must be one of {choices}, not “{value}”.</source>
        <translation>{name} 必须是 {choices} 之一，不能是“{value}”。</translation>
    </message>
    <message>
        <source>a whole number</source>
        <translation>整数</translation>
    </message>
    <message>
        <source>a number</source>
        <translation>数值</translation>
    </message>
    <message>
        <source>{number} above {low} and up to {high}</source>
        <translation>大于 {low} 且不超过 {high} 的{number}</translation>
    </message>
    <message>
        <source>{number} from {low} to {high}</source>
        <translation>介于 {low} 和 {high} 之间的{number}</translation>
    </message>
    <message>
        <source>{number} of {low} or more</source>
        <translation>不小于 {low} 的{number}</translation>
    </message>
    <message>
        <source>{words} or {number}</source>
        <translation>{number}或 {words}</translation>
    </message>
    <message>
        <source>{name} must be {wanted}, not “{value}”.</source>
        <translation>{name} 必须是{wanted}，不能是“{value}”。</translation>
    </message>
    <message>
        <source>{name} takes column=value pairs, not “{value}”.</source>
        <translation>{name} 的格式应为“列名=值”，不能是“{value}”。</translation>
    </message>
    <message>
        <source>“{value}” is not a known coordinate system. Give its EPSG code, such as EPSG:32615.</source>
        <translation>“{value}”不是已知的坐标系。请给出其 EPSG 代码，例如 EPSG:32615。</translation>
    </message>
    <message>
        <source>The coordinates do not fit the coordinate system {name}.</source>
        <translation>坐标与坐标系 {name} 不符。</translation>
    </message>
    <message>
        <source>Two results would go to “{path}”.</source>
        <translation>有两项结果将写入同一路径“{path}”。</translation>
    </message>
    <message>
        <source>“{path}” is an input and is never overwritten. Choose another name.</source>
        <translation>“{path}”是输入文件，不能覆盖。请换一个名称。</translation>
    </message>
    <message>
        <source>“{path}” is a folder, not a file.</source>
        <translation>“{path}”是文件夹，不是文件。</translation>
    </message>
    <message>
        <source>“{path}” is a device or a pipe, not a file.</source>
        <translation>“{path}”是设备或管道，不是文件。</translation>
    </message>
    <message>
        <source>“{path}” was not written: the disk is full.</source>
        <translation>未能写入“{path}”：磁盘已满。</translation>
    </message>
    <message>
        <source>“{path}” was not written: it or its folder is read-only, or another program has it open.</source>
        <translation>未能写入“{path}”：文件或其所在文件夹为只读，或文件已被其他程序打开。</translation>
    </message>
    <message>
        <source>“{path}” was not written: a part of the path is a file.</source>
        <translation>未能写入“{path}”：路径中有一级是文件而非文件夹。</translation>
    </message>
    <message>
        <source>“{path}” was not written: {reason}.</source>
        <translation>未能写入“{path}”：{reason}。</translation>
    </message>
    <message>
        <source>Members: {traits}.</source>
        <translation>成员中：{traits}。</translation>
    </message>
    <message>
        <source>Near the average in every column.</source>
        <translation>各列均接近平均水平。</translation>
    </message>
    <message>
        <source>Not clustered: {traits}.</source>
        <translation>未参与聚类的列：{traits}。</translation>
    </message>
    <message>
        <source>High in every column.</source>
        <translation>各列均偏高。</translation>
    </message>
    <message>
        <source>Low in every column.</source>
        <translation>各列均偏低。</translation>
    </message>
    <message>
        <source>High {high}; low {low}.</source>
        <translation>{high} 偏高；{low} 偏低。</translation>
    </message>
    <message>
        <source>High {high}.</source>
        <translation>{high} 偏高。</translation>
    </message>
    <message>
        <source>Low {low}.</source>
        <translation>{low} 偏低。</translation>
    </message>
    <message>
        <source>{first} and {last}</source>
        <translation>{first} 和 {last}</translation>
    </message>
    <message>
        <source>{sentence} {next}</source>
        <translation>{sentence}{next}</translation>
    </message>
    <message>
        <source>high {column}</source>
        <translation>{column} 偏高</translation>
    </message>
    <message>
        <source>low {column}</source>
        <translation>{column} 偏低</translation>
    </message>
    <message>
        <source>empty</source>
        <translation>空白</translation>
    </message>
    <message>
        <source>other</source>
        <translation>其他</translation>
    </message>
    <message>
        <source>not {level}</source>
        <translation>未选“{level}”</translation>
    </message>
    <message>
        <source>{share:.0%} {level}</source>
        <translation>{share:.0%} {level}</translation>
    </message>
    <message>
        <source>{share:.0%} {level} ({column})</source>
        <translation>{share:.0%} {level}（{column}）</translation>
    </message>
    <message>
        <source>High overall</source>
        <translation>各项均高</translation>
    </message>
    <message>
        <source>Low overall</source>
        <translation>各项均低</translation>
    </message>
    <message>
        <source>Near the average</source>
        <translation>接近平均水平</translation>
    </message>
    <message>
        <source>Peak at {column}</source>
        <translation>{column} 最高</translation>
    </message>
    <message>
        <source>Lowest at {column}</source>
        <translation>{column} 最低</translation>
    </message>
    <message>
        <source>High {column}</source>
        <translation>{column}高</translation>
    </message>
    <message>
        <source>Low {column}</source>
        <translation>{column}低</translation>
    </message>
    <message>
        <source>Medium {column}</source>
        <translation>{column}中等</translation>
    </message>
    <message>
        <source>Preparing the table</source>
        <translation>正在预处理表格</translation>
    </message>
    <message>
        <source>No row can be placed in the clusters. {causes}</source>
        <translation>没有可以归入各簇的样本。{causes}</translation>
    </message>
    <message>
        <source>The new rows lack the places of the fitted ones, so none was smoothed.</source>
        <translation>新样本缺少拟合时所用的位置信息，因此未做平滑。</translation>
    </message>
    <message>
        <source>Computing memberships</source>
        <translation>正在计算隶属度</translation>
    </message>
    <message>
        <source>{n:# row lies|# rows lie} far from every cluster; see the column “far”.</source>
        <translation>有 {n} 个样本远离所有簇；请查看“far”列。</translation>
    </message>
    <message>
        <source>The new rows have no value at all in {columns}.</source>
        <translation>新样本在 {columns} 中没有任何值。</translation>
    </message>
    <message>
        <source>No short rule picks it out.</source>
        <translation>没有简短的规则能把它区分出来。</translation>
    </message>
    <message>
        <source>{rule} and {condition}</source>
        <translation>{rule} 且 {condition}</translation>
    </message>
    <message>
        <source>Too few rows to cross-validate it.</source>
        <translation>样本太少，无法交叉验证。</translation>
    </message>
    <message>
        <source>Cross-validated accuracy {accuracy:.0%}: it finds {recall:.0%} of the members, and {precision:.0%} of the rows that it picks are members.</source>
        <translation>交叉验证准确率 {accuracy:.0%}：能找出 {recall:.0%} 的成员，选中的样本中 {precision:.0%} 是成员。</translation>
    </message>
    <message>
        <source>True labels are for a picture. Give a table a class column.</source>
        <translation>真实标签图只用于图像。对于表格，请指定已知类别列。</translation>
    </message>
    <message>
        <source>“{name}” has {size} pixels, and the picture has {wanted}.</source>
        <translation>“{name}”为 {size} 像素，而图像为 {wanted} 像素。</translation>
    </message>
    <message>
        <source>“{name}” has {n:# color|# colors}. A picture of labels has one for each class.</source>
        <translation>“{name}”有 {n} 种颜色。标签图中每个类别应只有一种颜色。</translation>
    </message>
    <message>
        <source>Least area (ha)</source>
        <translation>最小面积（公顷）</translation>
    </message>
    <message>
        <source>A patch under this many hectares joins the zone beside it.</source>
        <translation>小于此公顷数的图斑并入相邻分区。</translation>
    </message>
    <message>
        <source>{n:# zone covers|# zones cover} {area} ha; the least area is {least} ha.</source>
        <translation>{n} 个分区，共 {area} 公顷；最小面积为 {least} 公顷。</translation>
    </message>
    <message>
        <source>The points enclose no area, so there are no zones.</source>
        <translation>这些点围不成面，因此没有分区。</translation>
    </message>
    <message>
        <source>Clusters without a patch of {area} ha have no zone: {clusters}.</source>
        <translation>以下簇没有达到 {area} 公顷的图斑，因此没有分区：{clusters}。</translation>
    </message>
    <message>
        <source>The coordinate system is unknown, so x and y are taken as meters.</source>
        <translation>坐标系未知，x 和 y 按米计算。</translation>
    </message>
    <message>
        <source>There would be over {most} zones. Raise the least area.</source>
        <translation>分区将超过 {most} 个。请增大最小面积。</translation>
    </message>
    <message>
        <source>At most {most} such rows fit on the clipboard. Export them instead.</source>
        <translation>剪贴板最多可容纳 {most} 行此类数据。请改用导出。</translation>
    </message>
    <message>
        <source>Comma</source>
        <translation>逗号</translation>
    </message>
    <message>
        <source>Semicolon</source>
        <translation>分号</translation>
    </message>
    <message>
        <source>Tab</source>
        <translation>制表符</translation>
    </message>
    <message>
        <source>Separator</source>
        <translation>分隔符</translation>
    </message>
    <message>
        <source>What stands between the cells of the CSV files written.</source>
        <translation>导出的 CSV 文件中单元格之间的字符。</translation>
    </message>
    <message>
        <source>Point (1.5)</source>
        <translation>句点（1.5）</translation>
    </message>
    <message>
        <source>Comma (1,5)</source>
        <translation>逗号（1,5）</translation>
    </message>
    <message>
        <source>Decimal mark</source>
        <translation>小数点</translation>
    </message>
    <message>
        <source>The decimal mark of the CSV files written. A comma goes well with semicolons.</source>
        <translation>导出的 CSV 文件所用的小数点。用逗号时宜以分号作分隔符。</translation>
    </message>
    <message>
        <source>Writing rows</source>
        <translation>正在写入数据行</translation>
    </message>
    <message>
        <source>Clusters of {table}</source>
        <translation>{table} 的聚类结果</translation>
    </message>
    <message>
        <source>the table</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>Row</source>
        <translation>样本</translation>
    </message>
    <message>
        <source>Membership</source>
        <translation>隶属度</translation>
    </message>
    <message>
        <source>Next cluster</source>
        <translation>次近的簇</translation>
    </message>
    <message>
        <source>Its membership</source>
        <translation>对其隶属度</translation>
    </message>
    <message>
        <source>Row {number}</source>
        <translation>第 {number} 行</translation>
    </message>
    <message>
        <source>Toward “{cluster}”:</source>
        <translation>偏向“{cluster}”：</translation>
    </message>
    <message>
        <source>Members, the most typical first</source>
        <translation>成员（最典型的在前）</translation>
    </message>
    <message>
        <source>Most typical</source>
        <translation>最典型的成员</translation>
    </message>
    <message>
        <source>Borderline</source>
        <translation>边界成员</translation>
    </message>
    <message>
        <source>Memberships are in brackets.</source>
        <translation>括号内为隶属度。</translation>
    </message>
    <message>
        <source>Recall</source>
        <translation>召回率</translation>
    </message>
    <message>
        <source>Precision</source>
        <translation>精确率</translation>
    </message>
    <message>
        <source>Rule</source>
        <translation>判别规则</translation>
    </message>
    <message>
        <source>Suggested name</source>
        <translation>建议名称</translation>
    </message>
    <message>
        <source>The scores are from five-fold cross-validation, which needs five members. Recall is the share of the members that a rule finds, and precision the share of members among the rows that it picks.</source>
        <translation>各项得分来自五折交叉验证（至少需要五个成员）。召回率是成员中被规则找出的比例，精确率是规则选中的样本中成员所占的比例。</translation>
    </message>
    <message>
        <source>Only the clusters of a picture can be saved as pictures.</source>
        <translation>只有图像的聚类结果才能保存为图像。</translation>
    </message>
    <message>
        <source>Writing</source>
        <translation>正在写入</translation>
    </message>
    <message>
        <source>Kruskal–Wallis test</source>
        <translation>Kruskal–Wallis 检验</translation>
    </message>
    <message>
        <source>Chi-squared test</source>
        <translation>卡方检验</translation>
    </message>
    <message>
        <source>Fisher&apos;s exact test</source>
        <translation>Fisher 精确检验</translation>
    </message>
    <message>
        <source>Fisher&apos;s exact test, by Monte Carlo</source>
        <translation>Fisher 精确检验（蒙特卡罗法）</translation>
    </message>
    <message>
        <source>Clustered columns get no p-value: the clusters were made to differ in them, so a test would prove nothing.</source>
        <translation>参与聚类的列不给 p 值：各簇本就是按这些列分开的，检验说明不了问题。</translation>
    </message>
    <message>
        <source>Effect is the share of a column&apos;s variation that lies between the clusters, from 0 to 1: ε² of the ranks for numbers, and the square of Cramér&apos;s V for categories.</source>
        <translation>效应量是该列的变异中簇间差异所占的比例（0 到 1）：数值列为秩的 ε²，分类列为 Cramér&apos;s V 的平方。</translation>
    </message>
    <message>
        <source>clustered</source>
        <translation>参与聚类</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>The p-values are not adjusted. Tests: {tests}.</source>
        <translation>p 值未作多重比较校正。所用检验：{tests}。</translation>
    </message>
    <message>
        <source>Some columns or rare levels are not shown; profile.csv has all.</source>
        <translation>部分列或少见的类别未列出，全部内容见 profile.csv。</translation>
    </message>
    <message>
        <source>Column</source>
        <translation>列</translation>
    </message>
    <message>
        <source>Effect</source>
        <translation>效应量</translation>
    </message>
    <message>
        <source>Medians and shares of the members; red is above the overall value, blue below.</source>
        <translation>各簇成员的中位数和占比；红色高于总体，蓝色低于总体。</translation>
    </message>
    <message>
        <source>Means and shares of the members; red is above the overall value, blue below.</source>
        <translation>各簇成员的均值和占比；红色高于总体，蓝色低于总体。</translation>
    </message>
    <message>
        <source>Rows count by their weights.</source>
        <translation>样本按权重计算。</translation>
    </message>
    <message>
        <source>The means include {n:# far row|# far rows}.</source>
        <translation>均值中包含 {n} 个离群样本。</translation>
    </message>
    <message>
        <source>These are the centers of the fit, not the members&apos; means.</source>
        <translation>这是拟合得到的聚类中心，不是成员的均值。</translation>
    </message>
    <message>
        <source>Every row pulls on every fuzzy center, by its membership.</source>
        <translation>每个样本都按其隶属度影响每个模糊中心。</translation>
    </message>
    <message>
        <source>A logged column&apos;s center is a geometric mean.</source>
        <translation>取过对数的列，其中心是几何平均数。</translation>
    </message>
    <message>
        <source>Only a table that was read from a GeoTIFF has a grid to write on.</source>
        <translation>只有从 GeoTIFF 读入的表才能导出栅格。</translation>
    </message>
    <message>
        <source>Drawing the figures</source>
        <translation>正在绘图</translation>
    </message>
    <message>
        <source>Writing the report</source>
        <translation>正在生成报告</translation>
    </message>
    <message>
        <source>Clusters</source>
        <translation>聚类结果</translation>
    </message>
    <message>
        <source>Cluster profile</source>
        <translation>各簇特征</translation>
    </message>
    <message>
        <source>Members</source>
        <translation>各簇成员</translation>
    </message>
    <message>
        <source>Names and rules</source>
        <translation>名称与判别规则</translation>
    </message>
    <message>
        <source>Notices</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>Centers</source>
        <translation>聚类中心</translation>
    </message>
    <message>
        <source>Memberships and convergence</source>
        <translation>隶属度与收敛过程</translation>
    </message>
    <message>
        <source>Known classes</source>
        <translation>已知类别</translation>
    </message>
    <message>
        <source>Validity</source>
        <translation>有效性</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>References</source>
        <translation>参考文献</translation>
    </message>
    <message>
        <source>Rows, colored by cluster and faded by uncertainty. Circles are centers.</source>
        <translation>每个点代表一个样本，颜色表示所属的簇，越淡表示归属越不确定。圆圈为聚类中心。</translation>
    </message>
    <message>
        <source>A random sample of {rows} rows is drawn.</source>
        <translation>图中绘制的是随机抽取的 {rows} 个样本。</translation>
    </message>
    <message>
        <source>The picture and its clusters.</source>
        <translation>图像及其聚类结果。</translation>
    </message>
    <message>
        <source>The clusters on the map.</source>
        <translation>各簇的空间分布。</translation>
    </message>
    <message>
        <source>The clusters are too many for a table; profile.csv has all.</source>
        <translation>簇数太多，无法列表，全部内容见 profile.csv。</translation>
    </message>
    <message>
        <source>The means of the original rows, weighted by membership.</source>
        <translation>原始样本按隶属度加权的均值。</translation>
    </message>
    <message>
        <source>Shown are {clusters} clusters and the {columns} columns that differ most; centers.csv has all.</source>
        <translation>此处显示 {clusters} 个簇及差异最大的 {columns} 列；完整结果见 centers.csv。</translation>
    </message>
    <message>
        <source>How far each center lies from the mean row, column by column.</source>
        <translation>各聚类中心在每一列上偏离总体均值的程度。</translation>
    </message>
    <message>
        <source>Memberships, with the rows sorted by cluster and strength.</source>
        <translation>隶属度，各样本按所属的簇和隶属度大小排序。</translation>
    </message>
    <message>
        <source>Each index against c; its pick is marked.</source>
        <translation>各指标随 c 的变化；已标出各自选出的 c。</translation>
    </message>
    <message>
        <source>Key</source>
        <translation>代号</translation>
    </message>
    <message>
        <source>Index</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>Formula</source>
        <translation>公式</translation>
    </message>
    <message>
        <source>Direction</source>
        <translation>判断方向</translation>
    </message>
    <message>
        <source>The table has {rows:# row|# rows} and {columns:# column|# columns}. Clustered: {used_rows:# row|# rows} and {used_columns:# column|# columns}.</source>
        <translation>表格共有 {rows} 行、{columns} 列，其中 {used_rows} 行、{used_columns} 列参与聚类。</translation>
    </message>
    <message>
        <source>The first {n} of {all} columns.</source>
        <translation>共 {all} 列，仅列出前 {n} 列。</translation>
    </message>
    <message>
        <source>Reading</source>
        <translation>读取选项</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>数值</translation>
    </message>
    <message>
        <source>Setting</source>
        <translation>设置项</translation>
    </message>
    <message>
        <source>Largest membership</source>
        <translation>最大隶属度</translation>
    </message>
    <message>
        <source>Iteration</source>
        <translation>迭代次数</translation>
    </message>
    <message>
        <source>Objective J</source>
        <translation>目标函数 J</translation>
    </message>
    <message>
        <source>Noise</source>
        <translation>噪声</translation>
    </message>
    <message>
        <source>Rows, sorted</source>
        <translation>样本（已排序）</translation>
    </message>
    <message>
        <source>Standard deviations from the mean</source>
        <translation>偏离均值的标准差倍数</translation>
    </message>
    <message>
        <source>Each variable was standardized to zero mean and unit variance.</source>
        <translation>各变量均标准化为均值 0、方差 1。</translation>
    </message>
    <message>
        <source>Each variable was rescaled to the range from 0 to 1.</source>
        <translation>各变量均归一化至 0 到 1 的区间。</translation>
    </message>
    <message>
        <source>Each variable was centered on its median and divided by its interquartile range.</source>
        <translation>各变量均减去中位数后除以四分位距。</translation>
    </message>
    <message>
        <source>Each observation was standardized to zero mean and unit variance.</source>
        <translation>各样本均标准化为均值 0、方差 1。</translation>
    </message>
    <message>
        <source>The variables were not scaled.</source>
        <translation>变量未作标准化处理。</translation>
    </message>
    <message>
        <source>The solution with the lowest objective among several starts was kept.</source>
        <translation>经多次初始化，保留目标函数值最小的解。</translation>
    </message>
    <message>
        <source>The algorithm was started once, from k-means++ centers.</source>
        <translation>算法以 k-means++ 选取的聚类中心初始化一次。</translation>
    </message>
    <message>
        <source>The algorithm was started once, from random memberships.</source>
        <translation>算法以随机隶属度初始化一次。</translation>
    </message>
    <message>
        <source>{rows:# observation|# observations} of {columns:# variable|# variables} were divided into {c:# cluster|# clusters} by {method} {reference}, with FCM Workbench {version}.</source>
        <translation>使用 FCM Workbench {version}，采用{method}方法{reference}，将含 {columns} 个变量的 {rows} 个样本划分为 {c} 个簇。</translation>
    </message>
    <message>
        <source>Observations with a membership of at least {limit:g} form a cluster&apos;s core.</source>
        <translation>隶属度不低于 {limit:g} 的样本构成簇的核心。</translation>
    </message>
    <message>
        <source>Stability was measured as the mean Jaccard similarity over {n} bootstrap samples of {rows} observations {reference}.</source>
        <translation>稳定性以 {n} 次自助法重抽样（每次 {rows} 个样本）的平均 Jaccard 相似系数衡量{reference}。</translation>
    </message>
    <message>
        <source>The fuzzifier, m = {m}, was estimated from the table&apos;s size {reference}.</source>
        <translation>模糊指数根据数据规模估计为 m = {m}{reference}。</translation>
    </message>
    <message>
        <source>The fuzzifier was set automatically to m = {m} (2, or less where 2 would make all memberships equal).</source>
        <translation>模糊指数自动设定为 m = {m}（通常取 2；若取 2 会使所有隶属度相等，则取更小的值）。</translation>
    </message>
    <message>
        <source>The fuzzifier was m = {m}.</source>
        <translation>模糊指数取 m = {m}。</translation>
    </message>
    <message>
        <source>Colors were compared in CIELAB.</source>
        <translation>颜色在 CIELAB 空间中比较。</translation>
    </message>
    <message>
        <source>Before the fit, pixels were filtered by non-local means {reference}.</source>
        <translation>拟合之前，用非局部均值法 {reference} 对像素做了滤波。</translation>
    </message>
    <message>
        <source>Ordered answers were scored by their place on the scale: {columns}.</source>
        <translation>有序回答按其在量表中的位置赋分：{columns}。</translation>
    </message>
    <message>
        <source>Categories were coded as 0/1 indicators, with one scale factor for each category so that it weighs at most as much as one numeric variable: {columns}.</source>
        <translation>分类变量编码为 0/1 指示变量，同一变量的各指示列共用一个缩放系数，使其权重不超过一个数值变量：{columns}。</translation>
    </message>
    <message>
        <source>Variables were weighted: {weights}.</source>
        <translation>变量权重为：{weights}。</translation>
    </message>
    <message>
        <source>Observations were weighted by “{column}”.</source>
        <translation>样本按“{column}”加权。</translation>
    </message>
    <message>
        <source>The method&apos;s parameters were: {list}.</source>
        <translation>方法参数为：{list}。</translation>
    </message>
    <message>
        <source>The algorithm was started once, from given centers.</source>
        <translation>算法以给定的聚类中心初始化一次。</translation>
    </message>
    <message>
        <source>The random seed was {seed}, the stop rule {rule} ≤ {tolerance:g}, and the limit {limit:# iteration|# iterations}.</source>
        <translation>随机种子为 {seed}，停止准则为{rule} ≤ {tolerance:g}，最大迭代次数为 {limit}。</translation>
    </message>
    <message>
        <source>The numbers of clusters {cs} were compared by a vote of validity indices ({indices}); {agree} of {all} chose c = {c}.</source>
        <translation>通过有效性指标（{indices}）投票比较聚类数 {cs}；{all} 个指标中有 {agree} 个选择 c = {c}。</translation>
    </message>
    <message>
        <source>c = {c} was preferred, since its clusters all lie apart.</source>
        <translation>由于 c = {c} 的各簇都彼此分开，故优先采用。</translation>
    </message>
    <message>
        <source>No number gave distinct clusters, so c = {c} was taken at the elbow of the variance within clusters.</source>
        <translation>没有哪个簇数给出可区分的簇，故按簇内方差的肘点取 c = {c}。</translation>
    </message>
    <message>
        <source>The solution with c = {c} was used instead.</source>
        <translation>最终改用 c = {c} 的解。</translation>
    </message>
    <message>
        <source>The data were no more clustered than random data like them.</source>
        <translation>数据的聚类结构并不强于同类随机数据。</translation>
    </message>
    <message>
        <source>Each cluster&apos;s members, up to {lines} of them, and its center in black.</source>
        <translation>各簇的成员（最多画出 {lines} 个），黑线为聚类中心。</translation>
    </message>
    <message>
        <source>Values as clustered</source>
        <translation>聚类所用的数值</translation>
    </message>
    <message>
        <source>Row {row} has a text longer than the {most} characters of an Excel cell. Export CSV.</source>
        <translation>第 {row} 行的文本超过了 Excel 单元格允许的 {most} 个字符。请导出为 CSV。</translation>
    </message>
    <message>
        <source>The chosen rows or columns make the command longer than the {most} characters that a shell takes. Copy it as Python instead.</source>
        <translation>所选的行或列使命令超过了命令行允许的 {most} 个字符。请改为复制为 Python 代码。</translation>
    </message>
    <message>
        <source>“{name}” has changed since it was read. Save the project first, then copy again.</source>
        <translation>“{name}”在读取之后已被更改。请先保存项目，然后再次复制。</translation>
    </message>
    <message>
        <source>This table has no file. Save the project first, then copy again.</source>
        <translation>此表格没有对应的文件。请先保存项目，再重新复制。</translation>
    </message>
    <message>
        <source>{option} takes {form}, not “{value}”.</source>
        <translation>{option} 的格式为 {form}，而不是“{value}”。</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>Role</source>
        <translation>角色</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Gaps</source>
        <translation>缺失值</translation>
    </message>
    <message>
        <source>Range</source>
        <translation>范围</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>依据</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>占比</translation>
    </message>
    <message>
        <source>Mean membership</source>
        <translation>平均隶属度</translation>
    </message>
    <message>
        <source>Core rows</source>
        <translation>核心样本</translation>
    </message>
    <message>
        <source>Stability</source>
        <translation>稳定性</translation>
    </message>
    <message>
        <source>Description</source>
        <translation>描述</translation>
    </message>
    <message>
        <source>Dice</source>
        <translation>Dice 系数</translation>
    </message>
    <message>
        <source>The first {n} of {all} classes.</source>
        <translation>共 {all} 个类别，仅列出前 {n} 个。</translation>
    </message>
    <message>
        <source>Against the true labels in “{name}”: accuracy {accuracy:.2%}, mean Dice {dice:.3f}.</source>
        <translation>与“{name}”中的真实标签相比：准确率 {accuracy:.2%}，平均 Dice 系数 {dice:.3f}。</translation>
    </message>
    <message>
        <source>Against the known classes in “{column}”: accuracy {accuracy:.1%}, adjusted Rand index {ari:.3f}.</source>
        <translation>与“{column}”中的已知类别相比：准确率 {accuracy:.1%}，调整兰德指数 {ari:.3f}。</translation>
    </message>
    <message>
        <source>c = {cs} failed: {reason}</source>
        <translation>c = {cs} 失败：{reason}</translation>
    </message>
    <message>
        <source>Collapses at this m, so is never picked.</source>
        <translation>在此 m 下坍缩，因此不会被指标选中。</translation>
    </message>
    <message>
        <source>Left out: {indices} ({reason}).</source>
        <translation>未计算：{indices}（{reason}）。</translation>
    </message>
    <message>
        <source>Cluster summary</source>
        <translation>聚类概要</translation>
    </message>
    <message>
        <source>Cluster members</source>
        <translation>各簇成员</translation>
    </message>
    <message>
        <source>A sheet holds at most {most} columns, and this table has {columns}. Export CSV.</source>
        <translation>工作表最多容纳 {most} 列，而此表格有 {columns} 列。请导出为 CSV。</translation>
    </message>
    <message>
        <source>Finding the zones</source>
        <translation>正在生成分区</translation>
    </message>
    <message>
        <source>Zones are written to a .geojson or .shp file, or for a raster to a .tif file, not to “{name}”.</source>
        <translation>分区只能写入 .geojson 或 .shp 文件（栅格还可写入 .tif 文件），不能写入“{name}”。</translation>
    </message>
    <message>
        <source>Zones need a GeoTIFF, or columns with the roles x and y.</source>
        <translation>生成分区需要 GeoTIFF，或角色为 x 和 y 的两列。</translation>
    </message>
    <message>
        <source>Agglomerative clustering compares every pair of rows and takes at most {most}; this table has {rows}. Choose k-means or FCM, or fewer rows.</source>
        <translation>凝聚层次聚类需要两两比较所有样本，最多支持 {most} 个样本，而此表格有 {rows} 个样本。请改用 k均值或 FCM，或减少样本数。</translation>
    </message>
    <message>
        <source>exit status {status}</source>
        <translation>退出状态 {status}</translation>
    </message>
    <message>
        <source>The process that builds the tree failed: {reason}</source>
        <translation>构建聚类树的进程失败：{reason}</translation>
    </message>
    <message>
        <source>Agglomerative (hierarchical)</source>
        <translation>凝聚层次聚类</translation>
    </message>
    <message>
        <source>A tree of nested groups, for up to 20,000 rows.</source>
        <translation>生成逐层嵌套的分组树，最多支持 20,000 个样本。</translation>
    </message>
    <message>
        <source>FCM, M-FCM or Gath–Geva, whichever suits the table. Start here.</source>
        <translation>按数据在 FCM、M-FCM 和 Gath–Geva 中选择。建议从这里开始。</translation>
    </message>
    <message>
        <source>Fuzzy c-means (FCM)</source>
        <translation>模糊C均值（FCM）</translation>
    </message>
    <message>
        <source>Round clusters of similar size.</source>
        <translation>大小相近的球形簇。</translation>
    </message>
    <message>
        <source>Left out as constant: {columns}.</source>
        <translation>已排除取值恒定的列：{columns}。</translation>
    </message>
    <message>
        <source>{clusters} clusters need as many different rows, and the table has only {rows:# distinct row|# distinct rows}.</source>
        <translation>分为 {clusters} 个簇至少需要同样多的不同样本，而表格中只有 {rows} 个不同的样本。</translation>
    </message>
    <message>
        <source>The values are too large or too small to be squared. Scale the columns first.</source>
        <translation>数值过大或过小，无法计算平方。请先对各列标准化。</translation>
    </message>
    <message>
        <source>With m = {m} the clusters collapse: some share one center. A lower m or fewer clusters keeps them apart.</source>
        <translation>m = {m} 时聚类发生退化：部分簇的聚类中心重合。减小 m 或聚类数可将它们分开。</translation>
    </message>
    <message>
        <source>With m = {m} the memberships are close to collapse: only {share:.0%} of rows have one above 0.5. A lower m makes them clearer.</source>
        <translation>m = {m} 时隶属度接近退化：只有 {share:.0%} 的样本有大于 0.5 的隶属度。减小 m 可使其更清晰。</translation>
    </message>
    <message>
        <source>Refit with automatic m</source>
        <translation>自动选择 m 并重新拟合</translation>
    </message>
    <message>
        <source>Gath–Geva</source>
        <translation>Gath–Geva</translation>
    </message>
    <message>
        <source>Clusters of very different size, density and shape. Needs many rows.</source>
        <translation>适合大小、密度和形状差异很大的簇。需要较多的样本。</translation>
    </message>
    <message>
        <source>k-means</source>
        <translation>k均值</translation>
    </message>
    <message>
        <source>Round clusters, and each row in exactly one.</source>
        <translation>适合球形簇，每个样本只属于一个簇。</translation>
    </message>
    <message>
        <source>The whole table&apos;s covariance would give every level of a category the weight of a column, and rare levels the most: {columns}. Choose another covariance.</source>
        <translation>使用全表协方差时，分类变量的每个水平都相当于一整列，且罕见水平影响最大：{columns}。请改用其他协方差。</translation>
    </message>
    <message>
        <source>A covariance is singular: some columns depend on others, or a cluster has too few rows. Without shrinkage its shape is unreliable.</source>
        <translation>出现奇异的协方差矩阵：部分列线性相关，或某个簇的样本数过少。不使用收缩时，该簇的形状不可靠。</translation>
    </message>
    <message>
        <source>Use automatic shrinkage</source>
        <translation>使用自动收缩</translation>
    </message>
    <message>
        <source>Mahalanobis FCM (M-FCM)</source>
        <translation>马氏距离 FCM（M-FCM）</translation>
    </message>
    <message>
        <source>Elongated or tilted clusters, and correlated columns.</source>
        <translation>适合狭长或倾斜的簇，以及彼此相关的列。</translation>
    </message>
    <message>
        <source>FCM with a noise cluster</source>
        <translation>带噪声簇的 FCM</translation>
    </message>
    <message>
        <source>Round clusters with outliers, which go to a noise cluster of their own.</source>
        <translation>适合含离群点的球形簇，离群点单独归入噪声簇。</translation>
    </message>
    <message>
        <source>Mfuzz estimate</source>
        <translation>Mfuzz 估计</translation>
    </message>
    <message>
        <source>m must be greater than 1. For hard clusters, as with m = 1, choose k-means.</source>
        <translation>m 必须大于 1。如需硬聚类（相当于 m = 1），请选择 k均值。</translation>
    </message>
    <message>
        <source>Given centers (init) must be equally long rows of finite numbers.</source>
        <translation>给定的聚类中心（init）必须各行等长，且均为有限数值。</translation>
    </message>
    <message>
        <source>The number of clusters, c.</source>
        <translation>聚类数 c。</translation>
    </message>
    <message>
        <source>Fuzzifier m</source>
        <translation>模糊指数 m</translation>
    </message>
    <message>
        <source>Near 1, memberships are crisp; larger values blur them. Automatic takes 2, or less where 2 would make all memberships equal.</source>
        <translation>接近 1 时隶属度清晰，越大越模糊。“自动”通常取 2；若取 2 会使所有隶属度相等，则取更小的值。</translation>
    </message>
    <message>
        <source>One for each cluster</source>
        <translation>各簇独立</translation>
    </message>
    <message>
        <source>Pooled over clusters</source>
        <translation>各簇合并</translation>
    </message>
    <message>
        <source>The whole table&apos;s</source>
        <translation>整个表格</translation>
    </message>
    <message>
        <source>Covariance</source>
        <translation>协方差</translation>
    </message>
    <message>
        <source>Whose covariance shapes the Mahalanobis distance.</source>
        <translation>计算马氏距离所用的协方差。</translation>
    </message>
    <message>
        <source>Shrinkage</source>
        <translation>收缩系数</translation>
    </message>
    <message>
        <source>Pulls cluster shapes toward spheres: 0 is Gustafson–Kessel, 1 is FCM on z-scores.</source>
        <translation>使簇的形状趋向球形：0 为 Gustafson–Kessel，1 为 Z-score 标准化后的 FCM。</translation>
    </message>
    <message>
        <source>Shared covariance</source>
        <translation>共用协方差</translation>
    </message>
    <message>
        <source>Gath–Geva&apos;s clusters differ only in their share of the rows. Needs fewer rows.</source>
        <translation>Gath–Geva 的各簇形状相同，只是所占样本数不同。所需样本数较少。</translation>
    </message>
    <message>
        <source>Average</source>
        <translation>平均连接</translation>
    </message>
    <message>
        <source>Single</source>
        <translation>单连接</translation>
    </message>
    <message>
        <source>Complete</source>
        <translation>全连接</translation>
    </message>
    <message>
        <source>Ward</source>
        <translation>Ward 法</translation>
    </message>
    <message>
        <source>Linkage</source>
        <translation>连接方法</translation>
    </message>
    <message>
        <source>How the distance between two groups of rows is measured.</source>
        <translation>两组样本之间距离的度量方式。</translation>
    </message>
    <message>
        <source>Noise distance δ</source>
        <translation>噪声距离 δ</translation>
    </message>
    <message>
        <source>Rows farther than this from every center, in scaled units, count as noise.</source>
        <translation>与所有聚类中心的距离（按标准化后的单位）都超过此值的样本视为噪声。</translation>
    </message>
    <message>
        <source>Membership weight a</source>
        <translation>隶属度权重 a</translation>
    </message>
    <message>
        <source>How strongly memberships pull the centers.</source>
        <translation>隶属度对聚类中心的影响强度。</translation>
    </message>
    <message>
        <source>Typicality weight b</source>
        <translation>典型度权重 b</translation>
    </message>
    <message>
        <source>How strongly typicalities pull the centers.</source>
        <translation>典型度对聚类中心的影响强度。</translation>
    </message>
    <message>
        <source>η must be greater than 1.</source>
        <translation>η 必须大于 1。</translation>
    </message>
    <message>
        <source>Typicality exponent η</source>
        <translation>典型度指数 η</translation>
    </message>
    <message>
        <source>Like m, for typicalities.</source>
        <translation>作用与 m 类似，用于典型度。</translation>
    </message>
    <message>
        <source>Full search</source>
        <translation>全面搜索</translation>
    </message>
    <message>
        <source>One k-means++ start</source>
        <translation>单次 k-means++</translation>
    </message>
    <message>
        <source>Random memberships</source>
        <translation>随机隶属度</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>初始化</translation>
    </message>
    <message>
        <source>The full search keeps the lowest J of many attempts. Or type centers in the table&apos;s units, such as 1,2;3,4 for two clusters and two columns.</source>
        <translation>完整搜索在多次尝试中保留 J 最小的结果。也可以按表格的单位输入聚类中心，例如两个簇、两列时输入 1,2;3,4。</translation>
    </message>
    <message>
        <source>Accelerate</source>
        <translation>加速</translation>
    </message>
    <message>
        <source>Anderson acceleration reaches the same answer in fewer iterations.</source>
        <translation>Anderson 加速能以更少的迭代得到相同的结果。</translation>
    </message>
    <message>
        <source>Stop rule</source>
        <translation>停止准则</translation>
    </message>
    <message>
        <source>What must fall below the tolerance for the run to end.</source>
        <translation>哪个量降到容差以下时结束运行。</translation>
    </message>
    <message>
        <source>Tolerance</source>
        <translation>容差</translation>
    </message>
    <message>
        <source>The stop rule&apos;s limit. With 0, every allowed iteration is run.</source>
        <translation>停止准则的阈值。设为 0 时将一直运行到迭代上限。</translation>
    </message>
    <message>
        <source>Most iterations</source>
        <translation>迭代上限</translation>
    </message>
    <message>
        <source>A run that gets this far is reported as not converged.</source>
        <translation>达到此迭代次数的运行将报告为未收敛。</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>随机种子</translation>
    </message>
    <message>
        <source>The same seed gives the same result.</source>
        <translation>相同的种子得到相同的结果。</translation>
    </message>
    <message>
        <source>Possibilistic FCM (PFCM)</source>
        <translation>可能性 FCM（PFCM）</translation>
    </message>
    <message>
        <source>Round clusters with outliers; also says how typical each row is.</source>
        <translation>适合含离群点的球形簇，并给出每个样本的典型度。</translation>
    </message>
    <message>
        <source>Unlike in the original method, outliers took no part in placing the centers.</source>
        <translation>与原方法不同，离群点不参与聚类中心的计算。</translation>
    </message>
    <message>
        <source>The tree was cut into {c:# cluster|# clusters}.</source>
        <translation>已将聚类树切分为 {c} 个簇。</translation>
    </message>
    <message>
        <source>Not converged: stopped at the limit of {n} iterations.</source>
        <translation>未收敛：达到 {n} 次迭代上限后停止。</translation>
    </message>
    <message>
        <source>Converged after {n:# iteration|# iterations} ({rule} ≤ {tolerance:g}).</source>
        <translation>迭代 {n} 次后收敛（{rule} ≤ {tolerance:g}）。</translation>
    </message>
    <message>
        <source>The given centers (init) must be {c} usable rows of {d} numbers: one row for each cluster, one number for each feature.</source>
        <translation>给定的聚类中心（init）必须是 {c} 行、每行 {d} 个有效数值：每个簇一行，每个特征一个数。</translation>
    </message>
    <message>
        <source>The clustering method.</source>
        <translation>聚类方法。</translation>
    </message>
    <message>
        <source>{method} cannot cluster rows with gaps.</source>
        <translation>{method} 无法对含缺失值的样本聚类。</translation>
    </message>
    <message>
        <source>{method} cannot weigh rows.</source>
        <translation>{method} 不支持样本权重。</translation>
    </message>
    <message>
        <source>{method} cannot cluster categories ({columns}): a cluster of one level would have no volume.</source>
        <translation>{method} 不能对分类变量（{columns}）聚类：只含一个水平的簇没有体积。</translation>
    </message>
    <message>
        <source>{method} takes at most {most} columns; this table has {columns}. Cluster its leading principal components instead.</source>
        <translation>{method} 最多支持 {most} 列，而此表格有 {columns} 列。请改为对前几个主成分聚类。</translation>
    </message>
    <message>
        <source>{problem} These can: {methods}.</source>
        <translation>{problem}可改用：{methods}。</translation>
    </message>
    <message>
        <source>The run had not converged at the limit of {n} iterations.</source>
        <translation>达到 {n} 次迭代上限时仍未收敛。</translation>
    </message>
    <message>
        <source>Allow more</source>
        <translation>提高上限</translation>
    </message>
    <message>
        <source>Used m = {m}: at m = 2 this table&apos;s memberships would blur.</source>
        <translation>已采用 m = {m}：m = 2 时，此表的隶属度会趋于均等。</translation>
    </message>
    <message>
        <source>Center shift</source>
        <translation>中心位移</translation>
    </message>
    <message>
        <source>Relative change of J</source>
        <translation>J 的相对变化</translation>
    </message>
    <message>
        <source>Change of a membership</source>
        <translation>隶属度变化</translation>
    </message>
    <message>
        <source>Absolute center shift</source>
        <translation>中心绝对位移</translation>
    </message>
    <message>
        <source>Absolute change of J</source>
        <translation>J 的绝对变化</translation>
    </message>
    <message>
        <source>{csd} With FCM, FS picks the published c for {fs} of {sets} data sets and SC for {sc}; the paper reports that both do for all. CSD and SC are reconstructed from the paper&apos;s prose, and a c with duplicate clusters is never picked.</source>
        <translation>{csd}使用 FCM 时，在 {sets} 个数据集中，FS 有 {fs} 个、SC 有 {sc} 个选出了论文中的 c；论文则称两者在所有数据集上均能选出。CSD 和 SC 是根据论文的文字描述重建的，且含重复簇的 c 不会被选中。</translation>
    </message>
    <message>
        <source>With M-FCM, CSD differs from the published c for {sets}.</source>
        <translation>使用 M-FCM 时，CSD 在 {sets} 上选出的 c 与论文不同。</translation>
    </message>
    <message>
        <source>With M-FCM, CSD picks the published c for every data set.</source>
        <translation>使用 M-FCM 时，CSD 在所有数据集上均选出了论文中的 c。</translation>
    </message>
    <message>
        <source>The comparison needs at least one seed.</source>
        <translation>比较至少需要一个随机种子。</translation>
    </message>
    <message>
        <source>Repeating the paper&apos;s comparison</source>
        <translation>正在复现论文中的比较</translation>
    </message>
    <message>
        <source>The columns&apos; names show replicates.</source>
        <translation>列名表明存在重复样本。</translation>
    </message>
    <message>
        <source>Expression changes by factors.</source>
        <translation>表达量按倍数变化。</translation>
    </message>
    <message>
        <source>Replicates differ in their overall level.</source>
        <translation>各重复样本的整体水平不同。</translation>
    </message>
    <message>
        <source>Samples differ in depth.</source>
        <translation>各样本的测序深度不同。</translation>
    </message>
    <message>
        <source>Hardly expressed rows show only noise.</source>
        <translation>几乎不表达的行只有噪声。</translation>
    </message>
    <message>
        <source>Most genes of a whole genome do not change.</source>
        <translation>全基因组中多数基因没有变化。</translation>
    </message>
    <message>
        <source>Less is within the noise among replicates.</source>
        <translation>更小的变化在重复样本间的噪声范围之内。</translation>
    </message>
    <message>
        <source>Left out {columns}: nearly all values are equal, and the rest would capture a cluster.</source>
        <translation>已排除 {columns}：几乎所有值都相同，少数例外会独占一个簇。</translation>
    </message>
    <message>
        <source>{sentence} The rest: {cells}.</source>
        <translation>{sentence}例外为：{cells}。</translation>
    </message>
    <message>
        <source>Seldom measured within the limits, these weigh less: {weights}.</source>
        <translation>以下列很少有实测值，已降低权重：{weights}。</translation>
    </message>
    <message>
        <source>{n} rows lie far from the others but near to each other, so they were clustered too, such as {rows}.</source>
        <translation>有 {n} 个样本远离其他样本但彼此靠近，因此也参与了聚类，例如{rows}。</translation>
    </message>
    <message>
        <source>Set aside {n:# far row, which gets|# far rows, which get} memberships but no say in the centers: {cells}.</source>
        <translation>已搁置 {n} 个离群样本，仍给出隶属度，但不参与确定中心：{cells}。</translation>
    </message>
    <message>
        <source>{sentence} Of them, {n} lie close together and may be a small group of their own.</source>
        <translation>{sentence}其中 {n} 个样本彼此靠近，可能自成一个小群体。</translation>
    </message>
    <message>
        <source>{row} ({column} = {value})</source>
        <translation>{row}（{column} = {value}）</translation>
    </message>
    <message>
        <source>row {n}</source>
        <translation>第 {n} 行</translation>
    </message>
    <message>
        <source>row {n} “{name}”</source>
        <translation>第 {n} 行“{name}”</translation>
    </message>
    <message>
        <source>{n:# cell gives|# cells give} only a limit, such as “{value}”.</source>
        <translation>有 {n} 个单元格只给出了限值，如“{value}”。</translation>
    </message>
    <message>
        <source>{n:# cell lies|# cells lie} far outside the other values, as codes for no answer or no reading do.</source>
        <translation>有 {n} 个单元格远在其他值的范围之外，像是表示未作答或无读数的代码。</translation>
    </message>
    <message>
        <source>Took {codes} as gaps in {columns}: far outside the other values, such numbers stand for no answer or no reading.</source>
        <translation>已将 {columns} 中的 {codes} 视为缺失值：这类数字远在其他值的范围之外，表示未作答或无读数。</translation>
    </message>
    <message>
        <source>rows compared by shape, not by level</source>
        <translation>按变化趋势而非数值高低比较各行</translation>
    </message>
    <message>
        <source>This looks like an expression table: {done}.</source>
        <translation>这像是一张表达量表：{done}。</translation>
    </message>
    <message>
        <source>normalized for depth</source>
        <translation>按深度归一化</translation>
    </message>
    <message>
        <source>{n:# hardly expressed row|# hardly expressed rows} left out</source>
        <translation>排除 {n} 个低表达行</translation>
    </message>
    <message>
        <source>log2(x + 1) taken</source>
        <translation>取 log2(x + 1)</translation>
    </message>
    <message>
        <source>{n} replicates combined into {k} conditions</source>
        <translation>将 {n} 个重复样本合并为 {k} 个条件</translation>
    </message>
    <message>
        <source>{n:# flat row|# flat rows} left out</source>
        <translation>排除 {n} 个无明显变化的行</translation>
    </message>
    <message>
        <source>Give a number to values beyond a detection limit</source>
        <translation>为超出检出限的值赋予数值</translation>
    </message>
    <message>
        <source>Take codes for no answer or no reading as gaps</source>
        <translation>将表示未作答或无读数的代码视为缺失值</translation>
    </message>
    <message>
        <source>Prepare an expression table and compare its rows by shape</source>
        <translation>预处理表达量表，并按变化趋势比较各行</translation>
    </message>
    <message>
        <source>Take the logarithm of columns with a long tail</source>
        <translation>对长尾列取对数</translation>
    </message>
    <message>
        <source>Hold back columns that have one value in most rows</source>
        <translation>限制多数样本取值相同的列的影响</translation>
    </message>
    <message>
        <source>Set far rows aside</source>
        <translation>搁置离群样本</translation>
    </message>
    <message>
        <source>Leave them as gaps</source>
        <translation>保留为缺失值</translation>
    </message>
    <message>
        <source>Keep them as numbers</source>
        <translation>保留为数值</translation>
    </message>
    <message>
        <source>Cluster it as it is</source>
        <translation>按原样聚类</translation>
    </message>
    <message>
        <source>Take no logarithms</source>
        <translation>不取对数</translation>
    </message>
    <message>
        <source>Let them count fully</source>
        <translation>让它们照常参与</translation>
    </message>
    <message>
        <source>Fit them too</source>
        <translation>让它们参与拟合</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Took these answers as gaps in {columns}: {values}.</source>
        <translation>{columns} 中的以下回答按缺失值处理：{values}。</translation>
    </message>
    <message>
        <source>These recoded values do not occur in {columns}: {values}.</source>
        <translation>{columns} 中没有出现这些要重新编码的取值：{values}。</translation>
    </message>
    <message>
        <source>{n:# row has|# rows have} values that the fitted rows did not have in {columns}: {values}. Such a value counts as the average, so the other columns place the row.</source>
        <translation>有 {n} 个样本在 {columns} 中含有拟合时未出现过的取值：{values}。这些取值按总体平均处理，所属的簇由其余各列决定。</translation>
    </message>
    <message>
        <source>Column “{column}” has too many different numbers for levels.</source>
        <translation>“{column}”列的不同数值太多，不能作为水平。</translation>
    </message>
    <message>
        <source>Column “{column}” holds text that seldom repeats, so it has no levels.</source>
        <translation>“{column}”列是很少重复的文本，没有可用的水平。</translation>
    </message>
    <message>
        <source>Not clustered, but used to describe the clusters: {columns}.</source>
        <translation>未参与聚类，仅用于描述各簇：{columns}。</translation>
    </message>
    <message>
        <source>Cluster them too</source>
        <translation>也参与聚类</translation>
    </message>
    <message>
        <source>Not clustered, as their texts seldom repeat: {columns}.</source>
        <translation>文本很少重复，未参与聚类：{columns}。</translation>
    </message>
    <message>
        <source>Not clustered, as they do not look like measurements: {columns}.</source>
        <translation>以下列不像测量值，未参与聚类：{columns}。</translation>
    </message>
    <message>
        <source>Fill with medians</source>
        <translation>用中位数填补</translation>
    </message>
    <message>
        <source>Fill their gaps</source>
        <translation>填补其缺失值</translation>
    </message>
    <message>
        <source>Leave them out</source>
        <translation>排除这些行</translation>
    </message>
    <message>
        <source>Left out {rows:# row|# rows} with gaps in {columns}.</source>
        <translation>已排除在 {columns} 中有缺失值的 {rows} 个样本。</translation>
    </message>
    <message>
        <source>Filled gaps in {rows:# row|# rows} in {columns}: a category with the overall shares of its levels, any other column with its {average}.</source>
        <translation>已填补 {rows} 个样本在 {columns} 中的缺失值：分类变量用各水平的总体占比，其他列用{average}。</translation>
    </message>
    <message>
        <source>mean</source>
        <translation>均值</translation>
    </message>
    <message>
        <source>median</source>
        <translation>中位数</translation>
    </message>
    <message>
        <source>Filled gaps in {rows:# row|# rows} with the means of {columns}.</source>
        <translation>已用 {columns} 的均值填补 {rows} 个样本中的缺失值。</translation>
    </message>
    <message>
        <source>Filled gaps in {rows:# row|# rows} in {columns}, by regression of each row&apos;s other values on the table&apos;s common shapes.</source>
        <translation>已填补 {rows} 行在 {columns} 中的缺失值，方法是将该行其余的值对全表常见的变化趋势作回归。</translation>
    </message>
    <message>
        <source>Filled gaps in {rows:# row|# rows} with the medians of {columns}.</source>
        <translation>已用 {columns} 的中位数填补 {rows} 个样本中的缺失值。</translation>
    </message>
    <message>
        <source>Used only the observed columns of {rows:# row|# rows} with gaps in {columns}.</source>
        <translation>有 {rows} 个样本在 {columns} 中有缺失值，这些样本仅使用有观测值的列。</translation>
    </message>
    <message>
        <source>Left out {rows:# row|# rows} with no value at all.</source>
        <translation>已排除没有任何值的 {rows} 个样本。</translation>
    </message>
    <message>
        <source>Left out {rows:# row|# rows} with gaps in most columns.</source>
        <translation>已排除 {rows} 个多数列缺失的样本。</translation>
    </message>
    <message>
        <source>Took the logarithm of {columns}.</source>
        <translation>已对 {columns} 取对数。</translation>
    </message>
    <message>
        <source>Took the logarithm of {columns}, whose few large values would otherwise decide the clusters.</source>
        <translation>已对 {columns} 取对数，否则少数很大的值会左右聚类结果。</translation>
    </message>
    <message>
        <source>Scales and categories have no logarithm: {columns}.</source>
        <translation>有序等级和分类变量不能取对数：{columns}。</translation>
    </message>
    <message>
        <source>Column “{column}” has negative values, which have no logarithm.</source>
        <translation>列“{column}”含有负值，无法取对数。</translation>
    </message>
    <message>
        <source>Row z-scores compare a row&apos;s numbers with each other, and categories have none: {columns}. Leave them out, or choose another scaling.</source>
        <translation>按行 Z-score 标准化比较的是同一行内的数值，而分类变量没有数值：{columns}。请排除这些列，或改用其他标准化方法。</translation>
    </message>
    <message>
        <source>No column is chosen for clustering. Choose one that holds numbers.</source>
        <translation>尚未选择用于聚类的列。请选择含有数值的列。</translation>
    </message>
    <message>
        <source>Row z-scores need at least two columns.</source>
        <translation>按行 Z-score 标准化至少需要两列。</translation>
    </message>
    <message>
        <source>Only rows that are compared by shape can be filled from it.</source>
        <translation>只有按趋势比较各行时，才能按趋势填补缺失值。</translation>
    </message>
    <message>
        <source>{method} finds each column&apos;s scale itself, so column weights would do nothing.</source>
        <translation>{method} 会自行确定各列的尺度，因此列权重不起作用。</translation>
    </message>
    <message>
        <source>Clustered {rows} chosen rows of {count}.</source>
        <translation>已对 {count} 个样本中选定的 {rows} 个样本聚类。</translation>
    </message>
    <message>
        <source>The weights in “{column}” must not be negative, nor all 0.</source>
        <translation>“{column}”中的权重不能为负，也不能全为 0。</translation>
    </message>
    <message>
        <source>Left out {rows:# row|# rows} whose weight in “{column}” is 0 or empty.</source>
        <translation>已排除“{column}”中权重为 0 或为空的 {rows} 个样本。</translation>
    </message>
    <message>
        <source>The chosen columns hold no numbers in these rows.</source>
        <translation>所选列在这些样本中没有数值。</translation>
    </message>
    <message>
        <source>Left out as over half empty: {columns}.</source>
        <translation>已排除缺失过半的列：{columns}。</translation>
    </message>
    <message>
        <source>Left out {rows:# row|# rows} with over half of the answers missing.</source>
        <translation>已排除 {rows} 个样本：一半以上的回答缺失。</translation>
    </message>
    <message>
        <source>No row is left to cluster. {causes}</source>
        <translation>没有剩余的样本可供聚类。{causes}</translation>
    </message>
    <message>
        <source>The scaling ignores {cells:# far outlying value|# far outlying values}.</source>
        <translation>标准化时忽略了 {cells} 个极端离群值。</translation>
    </message>
    <message>
        <source>Principal components need the gaps filled or left out.</source>
        <translation>计算主成分前，须先填补或排除缺失值。</translation>
    </message>
    <message>
        <source>This table has at most {most} principal components.</source>
        <translation>此表格最多有 {most} 个主成分。</translation>
    </message>
    <message>
        <source>Clustered {count:# principal component|# principal components}, with {share:.0%} of the variance.</source>
        <translation>已对 {count} 个主成分聚类，累计方差贡献率为 {share:.0%}。</translation>
    </message>
    <message>
        <source>Left out {rows:# row|# rows} whose value of “{column}” has no logarithm.</source>
        <translation>已排除“{column}”的值无法取对数的 {rows} 个样本。</translation>
    </message>
    <message>
        <source>Left out {rows:# flat row|# flat rows}: equal values have no row z-scores.</source>
        <translation>已排除各值相同的 {rows} 行：这些行无法按行做 Z-score 标准化。</translation>
    </message>
    <message>
        <source>{name} is given like “size: S, M, L; channel: www=web”, not “{value}”.</source>
        <translation>{name} 应写成“size: S, M, L; channel: www=web”的形式，而不是“{value}”。</translation>
    </message>
    <message>
        <source>Rows are given like 1-50,73, not “{value}”.</source>
        <translation>行号的格式应如 1-50,73，不能是“{value}”。</translation>
    </message>
    <message>
        <source>There is no row {row}: the table has {count}.</source>
        <translation>第 {row} 行不存在：表格共有 {count} 行。</translation>
    </message>
    <message>
        <source>Weights and distances must be greater than 0.</source>
        <translation>权重和距离必须大于 0。</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>列</translation>
    </message>
    <message>
        <source>The columns to cluster, or patterns such as NC_*. By default, the features.</source>
        <translation>要聚类的列，或 NC_* 这样的通配模式。默认为各特征列。</translation>
    </message>
    <message>
        <source>Cluster only these data rows, counted from 1, such as 1-50,73.</source>
        <translation>仅对这些数据行聚类，从 1 计数，如 1-50,73。</translation>
    </message>
    <message>
        <source>Column kinds</source>
        <translation>列的类型</translation>
    </message>
    <message>
        <source>Kinds that replace the guessed ones, as column=kind pairs.</source>
        <translation>用来替换自动判断结果的类型，写成“列=类型”。</translation>
    </message>
    <message>
        <source>Recoded values</source>
        <translation>重新编码</translation>
    </message>
    <message>
        <source>Orders, merges or scores a column&apos;s values, as in “size: S, M, L; channel: www=web”. Nothing after = makes a gap.</source>
        <translation>对某列的取值排序、合并或赋分，如“size: S, M, L; channel: www=web”。等号后留空表示缺失值。</translation>
    </message>
    <message>
        <source>By level, z-scores</source>
        <translation>按数值，Z-score 标准化</translation>
    </message>
    <message>
        <source>By level, min–max</source>
        <translation>按数值，最小–最大</translation>
    </message>
    <message>
        <source>By level, robust</source>
        <translation>按数值，稳健缩放</translation>
    </message>
    <message>
        <source>By shape</source>
        <translation>按趋势</translation>
    </message>
    <message>
        <source>By level, unscaled</source>
        <translation>按数值，不缩放</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>比较</translation>
    </message>
    <message>
        <source>By level, rows are alike if their values are; z-scores give every column the same say. By shape (row z-scores), rows are alike if they rise and fall together, as genes do over time. Automatic is by shape for an expression table, and else z-scores.</source>
        <translation>按数值：数值相近的行相似；Z-score 标准化使各列的作用相同。按趋势（按行 Z-score 标准化）：同升同降的行相似，如基因随时间的变化。“自动”对表达量表按趋势比较，其他表格用 Z-score 标准化。</translation>
    </message>
    <message>
        <source>Leave rows out</source>
        <translation>排除所在样本</translation>
    </message>
    <message>
        <source>Fill with the mean</source>
        <translation>用均值填补</translation>
    </message>
    <message>
        <source>Fill with the median</source>
        <translation>用中位数填补</translation>
    </message>
    <message>
        <source>Fill from the row&apos;s shape</source>
        <translation>按该行的趋势填补</translation>
    </message>
    <message>
        <source>Use observed columns</source>
        <translation>仅用有值的列</translation>
    </message>
    <message>
        <source>Automatic leaves out columns that are over half empty, then leaves out incomplete rows if they are few and otherwise fills in medians, or with row z-scores follows the row&apos;s shape.</source>
        <translation>“自动”先排除缺失过半的列；不完整的行较少时将其排除，否则用中位数填补，按趋势比较时则按该行的趋势填补。</translation>
    </message>
    <message>
        <source>Log of columns</source>
        <translation>取对数的列</translation>
    </message>
    <message>
        <source>Columns to replace by their logarithm before scaling.</source>
        <translation>在标准化之前取对数的列。</translation>
    </message>
    <message>
        <source>Log of skewed columns</source>
        <translation>偏态列取对数</translation>
    </message>
    <message>
        <source>Take the logarithm of every column with a long right tail and no negative value.</source>
        <translation>对所有明显右偏且不含负值的列取对数。</translation>
    </message>
    <message>
        <source>Column weights</source>
        <translation>列权重</translation>
    </message>
    <message>
        <source>As column=weight pairs. Weight 2 counts like the column twice.</source>
        <translation>格式为“列名=权重”。权重为 2 相当于该列计入两次。</translation>
    </message>
    <message>
        <source>Principal components</source>
        <translation>主成分</translation>
    </message>
    <message>
        <source>Cluster this many leading principal components instead of the columns.</source>
        <translation>用指定数量的前几个主成分代替原始列进行聚类。</translation>
    </message>
    <message>
        <source>Row weights</source>
        <translation>样本权重</translation>
    </message>
    <message>
        <source>A column of row weights. Weight 2 counts like the row twice.</source>
        <translation>存放样本权重的列。权重为 2 相当于该样本计入两次。</translation>
    </message>
    <message>
        <source>Smoothing</source>
        <translation>平滑</translation>
    </message>
    <message>
        <source>How much neighbors count, in a picture, on a map or along a depth: 0 not at all, 1 lightly, 3 strongly. Automatic follows the noise, and is the default for pictures and rasters.</source>
        <translation>图像中、地图上或沿深度方向的邻域所起作用的大小：0 为不平滑，1 为轻度，3 为强。“自动”根据噪声确定强度，是图像和栅格的默认值。</translation>
    </message>
    <message>
        <source>Automatic preparation</source>
        <translation>自动预处理</translation>
    </message>
    <message>
        <source>The parts of the automatic preparation that are on, with commas between.</source>
        <translation>要启用的自动预处理项目，以逗号分隔。</translation>
    </message>
    <message>
        <source>Smoothing needs neighbors: give two columns the roles x and y, or one the role depth.</source>
        <translation>平滑需要邻域：请将两列的角色设为 x 和 y，或将一列设为深度。</translation>
    </message>
    <message>
        <source>Nothing was smoothed: neighbors show little noise.</source>
        <translation>未做平滑：相邻样本之间的噪声很小。</translation>
    </message>
    <message>
        <source>Values and memberships were smoothed over neighbors, with the strength {strength:g} that the noise calls for.</source>
        <translation>数值和隶属度已按邻域平滑，根据噪声确定的强度为 {strength:g}。</translation>
    </message>
    <message>
        <source>Values and memberships were smoothed over neighbors, with strength {strength:g}.</source>
        <translation>数值和隶属度已按邻域平滑，强度为 {strength:g}。</translation>
    </message>
    <message>
        <source>Do not smooth</source>
        <translation>不做平滑</translation>
    </message>
    <message>
        <source>The centers, J and the indices come from a random sample of {n} pixels; all {total} get memberships.</source>
        <translation>聚类中心、J 和有效性指标由随机抽取的 {n} 个像素算得；全部 {total} 个像素都有隶属度。</translation>
    </message>
    <message>
        <source>Saving the table</source>
        <translation>正在保存表格</translation>
    </message>
    <message>
        <source>Reading the table</source>
        <translation>正在读取表格</translation>
    </message>
    <message>
        <source>PNG</source>
        <translation>PNG</translation>
    </message>
    <message>
        <source>TIFF</source>
        <translation>TIFF</translation>
    </message>
    <message>
        <source>SVG</source>
        <translation>SVG</translation>
    </message>
    <message>
        <source>PDF</source>
        <translation>PDF</translation>
    </message>
    <message>
        <source>As in the window</source>
        <translation>与窗口一致</translation>
    </message>
    <message>
        <source>Bright</source>
        <translation>明亮</translation>
    </message>
    <message>
        <source>Muted</source>
        <translation>柔和</translation>
    </message>
    <message>
        <source>Deep</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>Black and white</source>
        <translation>黑白</translation>
    </message>
    <message>
        <source>Width (cm)</source>
        <translation>宽度（cm）</translation>
    </message>
    <message>
        <source>The figure&apos;s width.</source>
        <translation>图表的宽度。</translation>
    </message>
    <message>
        <source>Height (cm)</source>
        <translation>高度（cm）</translation>
    </message>
    <message>
        <source>An automatic height gives every panel and label its room, up to a page.</source>
        <translation>自动高度为每个子图和标签留足空间，最多占一页。</translation>
    </message>
    <message>
        <source>Font</source>
        <translation>字体</translation>
    </message>
    <message>
        <source>The typeface of all text.</source>
        <translation>所有文字的字体。</translation>
    </message>
    <message>
        <source>Font size (pt)</source>
        <translation>字号（磅）</translation>
    </message>
    <message>
        <source>Lines and dots grow with the text.</source>
        <translation>线条和点随字号一同缩放。</translation>
    </message>
    <message>
        <source>Palette</source>
        <translation>配色</translation>
    </message>
    <message>
        <source>In black and white, markers and dashes tell the clusters apart.</source>
        <translation>黑白图用不同的标记和线型区分各簇。</translation>
    </message>
    <message>
        <source>Grid</source>
        <translation>网格线</translation>
    </message>
    <message>
        <source>Faint lines at the axes&apos; numbers.</source>
        <translation>坐标轴刻度处的浅色线。</translation>
    </message>
    <message>
        <source>Trails</source>
        <translation>中心轨迹</translation>
    </message>
    <message>
        <source>The ways that the centers took.</source>
        <translation>聚类中心在迭代中经过的路径。</translation>
    </message>
    <message>
        <source>Legend</source>
        <translation>图例</translation>
    </message>
    <message>
        <source>The key to the colors.</source>
        <translation>颜色的说明。</translation>
    </message>
    <message>
        <source>Row names</source>
        <translation>样本名称</translation>
    </message>
    <message>
        <source>Of all rows if they fit, or else the selected ones.</source>
        <translation>放得下时标注全部样本，否则只标注选中的样本。</translation>
    </message>
    <message>
        <source>Format</source>
        <translation>格式</translation>
    </message>
    <message>
        <source>SVG and PDF are sharp at any size.</source>
        <translation>SVG 和 PDF 在任何尺寸下都清晰。</translation>
    </message>
    <message>
        <source>Resolution (dpi)</source>
        <translation>分辨率（dpi）</translation>
    </message>
    <message>
        <source>Pixels to the inch of a PNG or a TIFF.</source>
        <translation>PNG 或 TIFF 每英寸的像素数。</translation>
    </message>
    <message>
        <source>Cluster {number}</source>
        <translation>簇 {number}</translation>
    </message>
    <message>
        <source>There is no result yet. Run the clustering first.</source>
        <translation>尚无结果。请先运行聚类。</translation>
    </message>
    <message>
        <source>Saving the preparation</source>
        <translation>正在保存预处理结果</translation>
    </message>
    <message>
        <source>Saving the runs</source>
        <translation>正在保存运行结果</translation>
    </message>
    <message>
        <source>The project does not fit in the memory that is free.</source>
        <translation>可用内存不足，无法载入项目。</translation>
    </message>
    <message>
        <source>The project “{name}” is damaged or incomplete.</source>
        <translation>项目“{name}”已损坏或不完整。</translation>
    </message>
    <message>
        <source>There is no file “{path}”.</source>
        <translation>文件“{path}”不存在。</translation>
    </message>
    <message>
        <source>“{path}” cannot be read: {reason}.</source>
        <translation>无法读取“{path}”：{reason}。</translation>
    </message>
    <message>
        <source>“{name}” is not a project of FCM Workbench.</source>
        <translation>“{name}”不是 FCM Workbench 项目。</translation>
    </message>
    <message>
        <source>“{name}” was saved by a newer version of FCM Workbench ({version}). Update the program to open it.</source>
        <translation>“{name}”由较新版本的 FCM Workbench（{version}）保存。请更新程序后再打开。</translation>
    </message>
    <message>
        <source>Reading the preparation</source>
        <translation>正在读取预处理结果</translation>
    </message>
    <message>
        <source>Reading the runs</source>
        <translation>正在读取运行结果</translation>
    </message>
    <message>
        <source>There are no data rows below “{row}” on line {line}.</source>
        <translation>第 {line} 行（“{row}”）下方没有数据行。</translation>
    </message>
    <message>
        <source>Left out {n:# line|# lines} of notes or totals below the table, starting with “{row}”.</source>
        <translation>已排除表格下方从“{row}”开始的 {n} 行注释或合计。</translation>
    </message>
    <message>
        <source>Read them as data</source>
        <translation>作为数据读取</translation>
    </message>
    <message>
        <source>Left out {n:# comment or repeated header|# comments or repeated headers} among the data, the first on line {line}.</source>
        <translation>已排除数据中的 {n} 行注释或重复表头，首次出现在第 {line} 行。</translation>
    </message>
    <message>
        <source>Line {line} (“{row}”) may start a second table. Set the footer_rows option to {n} to stop above it, or to 0 to read on.</source>
        <translation>第 {line} 行（“{row}”）可能是另一个表格的开头。将“表格下方行数”（footer_rows）设为 {n} 可在该行之前停止，设为 0 则继续读取。</translation>
    </message>
    <message>
        <source>Stop above it</source>
        <translation>在该行之前停止</translation>
    </message>
    <message>
        <source>The header on line {line} has {names:# name|# names}, but rows such as “{row}” have {fields} cells. Check the columns, and set the separator option to go on.</source>
        <translation>第 {line} 行的表头有 {names} 个列名，但“{row}”等行有 {fields} 个单元格。请检查各列，并设置“分隔符”（separator）后继续。</translation>
    </message>
    <message>
        <source>Read as shown</source>
        <translation>按当前显示读取</translation>
    </message>
    <message>
        <source>{n:# row has|# rows have} more or fewer cells than the usual {usual}, so values may be under the wrong names. The first is “{row}” on line {line}.</source>
        <translation>有 {n} 行的单元格数不是通常的 {usual} 个，数值可能与列名错位。首次出现在第 {line} 行（“{row}”）。</translation>
    </message>
    <message>
        <source>{problem} Set the separator option to go on.</source>
        <translation>{problem}请设置“分隔符”（separator）后继续。</translation>
    </message>
    <message>
        <source>Finding the table</source>
        <translation>正在定位表格</translation>
    </message>
    <message>
        <source>Too many cells in {columns} are not numbers, so they were read as text.</source>
        <translation>{columns} 中非数值的单元格过多，已作为文本读取。</translation>
    </message>
    <message>
        <source>Numbers in {columns} have units or marks, such as “{value}”, so they were read as text. To cluster them, leave only the numbers in the file.</source>
        <translation>{columns} 中的数字带有单位或符号（如“{value}”），因此被读作文本。若要对其聚类，请在文件中只保留数字。</translation>
    </message>
    <message>
        <source>{n:# cell that is not a number was read as a gap|# cells that are not numbers were read as gaps} in {columns}, such as “{value}” on line {line}.</source>
        <translation>{columns} 中有 {n} 个非数值单元格已作为缺失值读取，如第 {line} 行的“{value}”。</translation>
    </message>
    <message>
        <source>Percent, degree and currency signs were dropped in {columns}: 12% reads as 12.</source>
        <translation>已去除 {columns} 中的百分号、度数符号和货币符号：12% 读作 12。</translation>
    </message>
    <message>
        <source>The decimal mark and the thousands separator must differ.</source>
        <translation>小数点与千位分隔符不能相同。</translation>
    </message>
    <message>
        <source>Commas in numbers such as 1,5 were read as decimal marks.</source>
        <translation>1,5 这类数值中的逗号已作为小数点读取。</translation>
    </message>
    <message>
        <source>Numbers such as {example} were read as thousands.</source>
        <translation>{example} 这类数值已按含千位分隔符读取。</translation>
    </message>
    <message>
        <source>Read them as decimals</source>
        <translation>按小数读取</translation>
    </message>
    <message>
        <source>“{value}” on line {line} may have a decimal mark or a thousands separator. Set the decimal option to point or comma.</source>
        <translation>第 {line} 行的“{value}”中的符号可能是小数点，也可能是千位分隔符。请将“小数点”（decimal）设为句点（point）或逗号（comma）。</translation>
    </message>
    <message>
        <source>Read it as thousands</source>
        <translation>按千位分隔符读取</translation>
    </message>
    <message>
        <source>Read the {format} header in the first {n:# line|# lines}.</source>
        <translation>已读取前 {n} 行中的 {format} 文件头。</translation>
    </message>
    <message>
        <source>A line is over the limit of {limit} characters.</source>
        <translation>有一行超过了 {limit} 个字符的上限。</translation>
    </message>
    <message>
        <source>There is nothing to read: it is empty.</source>
        <translation>内容为空，没有可读取的数据。</translation>
    </message>
    <message>
        <source>This is a web page, XML, JSON or a document. Save its table as CSV or xlsx.</source>
        <translation>这是网页、XML、JSON 或文档。请将其中的表格另存为 CSV 或 xlsx。</translation>
    </message>
    <message>
        <source>The quotation mark before “{value}” on line {line} takes in the lines after it. Set the quote option to none if they are rows, or to double if not.</source>
        <translation>第 {line} 行“{value}”前的引号把后续各行也括了进去。如果它们是数据行，请将“引号”（quote）设为无（none），否则设为双引号（double）。</translation>
    </message>
    <message>
        <source>Read them as rows</source>
        <translation>作为数据行读取</translation>
    </message>
    <message>
        <source>The file is binary or damaged, or its encoding is an unusual one. If it is text, set the encoding option.</source>
        <translation>文件是二进制文件、已损坏，或使用了不常见的编码。如果确为文本，请设置“编码”（encoding）。</translation>
    </message>
    <message>
        <source>The text was read as {encoding}. If it looks garbled, choose another encoding.</source>
        <translation>文本已按 {encoding} 读取。如有乱码，请选择其他编码。</translation>
    </message>
    <message>
        <source>Read it as {encoding}</source>
        <translation>按 {encoding} 读取</translation>
    </message>
    <message>
        <source>a compressed archive</source>
        <translation>压缩包</translation>
    </message>
    <message>
        <source>a Word or other office document</source>
        <translation>Word 或其他办公文档</translation>
    </message>
    <message>
        <source>a GIF, WebP or HEIF picture</source>
        <translation>GIF、WebP 或 HEIF 图像</translation>
    </message>
    <message>
        <source>a PDF document</source>
        <translation>PDF 文档</translation>
    </message>
    <message>
        <source>a database or GeoPackage</source>
        <translation>数据库或 GeoPackage</translation>
    </message>
    <message>
        <source>an HDF5 or netCDF file</source>
        <translation>HDF5 或 netCDF 文件</translation>
    </message>
    <message>
        <source>a MATLAB file</source>
        <translation>MATLAB 文件</translation>
    </message>
    <message>
        <source>a Python data file</source>
        <translation>Python 数据文件</translation>
    </message>
    <message>
        <source>an R data file</source>
        <translation>R 数据文件</translation>
    </message>
    <message>
        <source>a LiDAR point cloud</source>
        <translation>激光雷达点云</translation>
    </message>
    <message>
        <source>The file “{name}” is empty.</source>
        <translation>文件“{name}”为空。</translation>
    </message>
    <message>
        <source>Unpack it first.</source>
        <translation>请先解压。</translation>
    </message>
    <message>
        <source>Save its table as CSV or xlsx.</source>
        <translation>请将其中的表格另存为 CSV 或 xlsx。</translation>
    </message>
    <message>
        <source>Save it as PNG or JPEG.</source>
        <translation>请另存为 PNG 或 JPEG。</translation>
    </message>
    <message>
        <source>“{name}” is {kind}. {advice}</source>
        <translation>“{name}”是{kind}。{advice}</translation>
    </message>
    <message>
        <source>The {format} file is damaged: {reason}</source>
        <translation>{format} 文件已损坏：{reason}</translation>
    </message>
    <message>
        <source>{n:# infinite value was read as a gap|# infinite values were read as gaps} in {columns}.</source>
        <translation>{columns} 中有 {n} 个无穷值已作为缺失值读取。</translation>
    </message>
    <message>
        <source>Number</source>
        <translation>数值</translation>
    </message>
    <message>
        <source>Ordered scale</source>
        <translation>有序等级</translation>
    </message>
    <message>
        <source>Category</source>
        <translation>分类</translation>
    </message>
    <message>
        <source>(empty)</source>
        <translation>（空）</translation>
    </message>
    <message>
        <source>Line {line} (“{row}”) holds units or a second header, and was left out.</source>
        <translation>第 {line} 行（“{row}”）是单位或第二行表头，已排除。</translation>
    </message>
    <message>
        <source>Read it as data</source>
        <translation>作为数据读取</translation>
    </message>
    <message>
        <source>Left out {n:# line|# lines} above the table, starting with “{row}”.</source>
        <translation>已排除表格上方从“{row}”开始的 {n} 行。</translation>
    </message>
    <message>
        <source>Start at the first line</source>
        <translation>从第一行开始</translation>
    </message>
    <message>
        <source>The first row looks like data, so the columns were given numbers.</source>
        <translation>第一行看起来是数据，因此各列以编号命名。</translation>
    </message>
    <message>
        <source>Use it as the header</source>
        <translation>用作表头</translation>
    </message>
    <message>
        <source>Line {line} (“{row}”) was read as the column names.</source>
        <translation>第 {line} 行（“{row}”）已作为列名读取。</translation>
    </message>
    <message>
        <source>The header is one name short, so the first column was read as row names.</source>
        <translation>表头少一个列名，因此第一列已作为行名读取。</translation>
    </message>
    <message>
        <source>Start the names at column 1</source>
        <translation>列名从第 1 列开始</translation>
    </message>
    <message>
        <source>The Parquet file is damaged or incomplete.</source>
        <translation>Parquet 文件已损坏或不完整。</translation>
    </message>
    <message>
        <source>The LAS file holds several logs. Save each in a file of its own.</source>
        <translation>该 LAS 文件包含多段测井数据。请将每段分别保存为单独的文件。</translation>
    </message>
    <message>
        <source>The LAS file has no log data that can be read.</source>
        <translation>该 LAS 文件中没有可读取的测井数据。</translation>
    </message>
    <message>
        <source>Some lines of the LAS file have more or fewer values than curves.</source>
        <translation>LAS 文件中有些行的数值个数与曲线数不符。</translation>
    </message>
    <message>
        <source>Cells that are not numbers were read as gaps in {columns}.</source>
        <translation>{columns} 中的非数值单元格已作为缺失值读取。</translation>
    </message>
    <message>
        <source>This ARFF file is sparse or damaged, or has string attributes or values outside ASCII, and cannot be read. Save it as CSV in Weka.</source>
        <translation>此 ARFF 文件为稀疏格式或已损坏，或含有字符串属性或非 ASCII 取值，无法读取。请在 Weka 中将其另存为 CSV。</translation>
    </message>
    <message>
        <source>The JSON file is not a GeoJSON feature collection.</source>
        <translation>该 JSON 文件不是 GeoJSON 要素集合。</translation>
    </message>
    <message>
        <source>It is the middle of the cell.</source>
        <translation>它是像元的中心。</translation>
    </message>
    <message>
        <source>It is a band of the raster.</source>
        <translation>它是栅格的一个波段。</translation>
    </message>
    <message>
        <source>It is empty.</source>
        <translation>该列为空。</translation>
    </message>
    <message>
        <source>The GeoTIFF holds complex numbers, or its cells have no size.</source>
        <translation>该 GeoTIFF 存放的是复数，或其像元大小为零。</translation>
    </message>
    <message>
        <source>Every cell of “{name}” is marked as no data.</source>
        <translation>“{name}”的所有像元都标记为无数据。</translation>
    </message>
    <message>
        <source>The file&apos;s coordinate system is not one that can be used. Give its EPSG code, if it has one.</source>
        <translation>文件的坐标系无法使用。如有 EPSG 代码，请给出。</translation>
    </message>
    <message>
        <source>Lines and polygons are placed at their centroids.</source>
        <translation>线和面以其质心作为位置。</translation>
    </message>
    <message>
        <source>It is the place of each shape.</source>
        <translation>它是各要素的位置。</translation>
    </message>
    <message>
        <source>The shapefile “{name}” lacks its .dbf file, which holds the values.</source>
        <translation>Shapefile“{name}”缺少存放属性值的 .dbf 文件。</translation>
    </message>
    <message>
        <source>The archive holds several shapefiles: {names}. Unpack it and open one.</source>
        <translation>压缩包中有多个 Shapefile：{names}。请解压后打开其中一个。</translation>
    </message>
    <message>
        <source>Its table is cut short.</source>
        <translation>属性表不完整。</translation>
    </message>
    <message>
        <source>It has fewer shapes than its table has rows.</source>
        <translation>图形数少于属性表的行数。</translation>
    </message>
    <message>
        <source>{codes} was read as a missing-value code: {n:# gap|# gaps} in {columns}.</source>
        <translation>{codes} 已作为缺失值代码读取：{columns} 中共有 {n} 个缺失值。</translation>
    </message>
    <message>
        <source>{code} occurs once in {column}, far from the other values. It may stand for a gap.</source>
        <translation>{code} 在 {column} 中出现一次，且远离其他值，可能表示缺失值。</translation>
    </message>
    <message>
        <source>Read it as a gap</source>
        <translation>作为缺失值读取</translation>
    </message>
    <message>
        <source>The picture “{name}” is damaged, incomplete or of a rare kind. Save it again as PNG.</source>
        <translation>图像“{name}”已损坏、不完整或格式少见。请另存为 PNG。</translation>
    </message>
    <message>
        <source>The pixel&apos;s place, counted from 0 at the top left.</source>
        <translation>像素的位置，从左上角的 0 起算。</translation>
    </message>
    <message>
        <source>The pixel&apos;s gray level.</source>
        <translation>像素的灰度值。</translation>
    </message>
    <message>
        <source>CIELAB, which measures colors as the eye does.</source>
        <translation>CIELAB，按人眼的感知度量颜色。</translation>
    </message>
    <message>
        <source>The color as the file stores it.</source>
        <translation>文件中存储的颜色值。</translation>
    </message>
    <message>
        <source>JPEG blurs labels into each other. Save them as PNG.</source>
        <translation>JPEG 会使标签相互混淆。请另存为 PNG。</translation>
    </message>
    <message>
        <source>Reading the picture</source>
        <translation>正在读取图像</translation>
    </message>
    <message>
        <source>Every pixel of “{name}” is transparent.</source>
        <translation>“{name}”的所有像素都是透明的。</translation>
    </message>
    <message>
        <source>Left out {n:# transparent pixel|# transparent pixels}.</source>
        <translation>已排除 {n} 个透明像素。</translation>
    </message>
    <message>
        <source>Read only the first of {n} pages.</source>
        <translation>共 {n} 页，只读取了第一页。</translation>
    </message>
    <message>
        <source>The picture is larger than the limit of {most} million pixels. Crop it or scale it down.</source>
        <translation>图像超过了 {most} 百万像素的上限。请裁剪或缩小图像。</translation>
    </message>
    <message>
        <source>Columns that share a name were numbered: {columns}.</source>
        <translation>已为同名的列编号：{columns}。</translation>
    </message>
    <message>
        <source>Looking at the columns</source>
        <translation>正在分析各列</translation>
    </message>
    <message>
        <source>No column holds numbers or categories, only text: {columns}. If there should be numbers, check the separator and the decimal mark.</source>
        <translation>没有任何一列是数值或分类变量，只有文本：{columns}。如果本应有数值，请检查分隔符和小数点。</translation>
    </message>
    <message>
        <source>Feature</source>
        <translation>特征</translation>
    </message>
    <message>
        <source>Identifier</source>
        <translation>标识符</translation>
    </message>
    <message>
        <source>Known class</source>
        <translation>已知类别</translation>
    </message>
    <message>
        <source>x coordinate</source>
        <translation>x 坐标</translation>
    </message>
    <message>
        <source>y coordinate</source>
        <translation>y 坐标</translation>
    </message>
    <message>
        <source>Depth or time</source>
        <translation>深度或时间</translation>
    </message>
    <message>
        <source>Group (well, field)</source>
        <translation>分组（井、田块）</translation>
    </message>
    <message>
        <source>Ignored</source>
        <translation>忽略</translation>
    </message>
    <message>
        <source>UTF-8</source>
        <translation>UTF-8</translation>
    </message>
    <message>
        <source>UTF-16</source>
        <translation>UTF-16</translation>
    </message>
    <message>
        <source>UTF-16, little-endian</source>
        <translation>UTF-16（小端序）</translation>
    </message>
    <message>
        <source>UTF-16, big-endian</source>
        <translation>UTF-16（大端序）</translation>
    </message>
    <message>
        <source>Simplified Chinese (GB18030, GBK)</source>
        <translation>简体中文（GB18030、GBK）</translation>
    </message>
    <message>
        <source>Traditional Chinese (Big5)</source>
        <translation>繁体中文（Big5）</translation>
    </message>
    <message>
        <source>Western European (Windows-1252)</source>
        <translation>西欧（Windows-1252）</translation>
    </message>
    <message>
        <source>Central European (Windows-1250)</source>
        <translation>中欧（Windows-1250）</translation>
    </message>
    <message>
        <source>Cyrillic (Windows-1251)</source>
        <translation>西里尔文（Windows-1251）</translation>
    </message>
    <message>
        <source>Greek (Windows-1253)</source>
        <translation>希腊语（Windows-1253）</translation>
    </message>
    <message>
        <source>Turkish (Windows-1254)</source>
        <translation>土耳其语（Windows-1254）</translation>
    </message>
    <message>
        <source>Arabic (Windows-1256)</source>
        <translation>阿拉伯语（Windows-1256）</translation>
    </message>
    <message>
        <source>Japanese (Shift JIS)</source>
        <translation>日文（Shift JIS）</translation>
    </message>
    <message>
        <source>Korean (EUC-KR)</source>
        <translation>韩文（EUC-KR）</translation>
    </message>
    <message>
        <source>Sheet</source>
        <translation>工作表</translation>
    </message>
    <message>
        <source>The sheet of a workbook, by its name or its position from 1.</source>
        <translation>工作簿中的工作表，用名称或序号（从 1 开始）指定。</translation>
    </message>
    <message>
        <source>Encoding</source>
        <translation>编码</translation>
    </message>
    <message>
        <source>How the file stores its characters; change it if names look garbled.</source>
        <translation>文件存储字符的方式；若名称显示为乱码，请更改此项。</translation>
    </message>
    <message>
        <source>Vertical bar</source>
        <translation>竖线</translation>
    </message>
    <message>
        <source>Colon</source>
        <translation>冒号</translation>
    </message>
    <message>
        <source>Full-width comma</source>
        <translation>全角逗号</translation>
    </message>
    <message>
        <source>One or more spaces</source>
        <translation>一个或多个空格</translation>
    </message>
    <message>
        <source>Two or more spaces</source>
        <translation>两个或更多空格</translation>
    </message>
    <message>
        <source>None (one column)</source>
        <translation>无（单列）</translation>
    </message>
    <message>
        <source>What stands between the cells of a row.</source>
        <translation>一行中各单元格之间的字符。</translation>
    </message>
    <message>
        <source>Double quote</source>
        <translation>双引号</translation>
    </message>
    <message>
        <source>Apostrophe</source>
        <translation>单引号</translation>
    </message>
    <message>
        <source>Quotation mark</source>
        <translation>引号</translation>
    </message>
    <message>
        <source>The mark around cells that hold a separator or a line break.</source>
        <translation>用于括起含分隔符或换行符的单元格的符号。</translation>
    </message>
    <message>
        <source>The mark before the fraction of a number.</source>
        <translation>数值中小数部分之前的符号。</translation>
    </message>
    <message>
        <source>Comma (1,000)</source>
        <translation>逗号（1,000）</translation>
    </message>
    <message>
        <source>Point (1.000)</source>
        <translation>句点（1.000）</translation>
    </message>
    <message>
        <source>Space (1 000)</source>
        <translation>空格（1 000）</translation>
    </message>
    <message>
        <source>Apostrophe (1&apos;000)</source>
        <translation>撇号（1&apos;000）</translation>
    </message>
    <message>
        <source>Thousands separator</source>
        <translation>千位分隔符</translation>
    </message>
    <message>
        <source>The mark between groups of three digits.</source>
        <translation>每三位数字之间的符号。</translation>
    </message>
    <message>
        <source>Rows above the table</source>
        <translation>表格上方行数</translation>
    </message>
    <message>
        <source>How many rows, empty ones included, come before the header or the first data row.</source>
        <translation>表头或第一个数据行之前的行数，包括空行。</translation>
    </message>
    <message>
        <source>Header</source>
        <translation>表头</translation>
    </message>
    <message>
        <source>Whether the table starts with its column names.</source>
        <translation>表格是否以列名开头。</translation>
    </message>
    <message>
        <source>Header starts at column 2</source>
        <translation>表头缺首列</translation>
    </message>
    <message>
        <source>Whether the header leaves out the first column, as R writes it.</source>
        <translation>表头是否省略了第一列（如 R 写出的文件）。</translation>
    </message>
    <message>
        <source>Rows below the header</source>
        <translation>表头下方行数</translation>
    </message>
    <message>
        <source>How many rows of units or further headings come between the header and the data.</source>
        <translation>表头与数据之间的单位行或其他标题行的行数。</translation>
    </message>
    <message>
        <source>Rows below the table</source>
        <translation>表格下方行数</translation>
    </message>
    <message>
        <source>How many rows of notes or totals end the file, not counting empty ones.</source>
        <translation>文件末尾的注释行或合计行的行数，不计空行。</translation>
    </message>
    <message>
        <source>Totals among the rows</source>
        <translation>数据中的合计行</translation>
    </message>
    <message>
        <source>What to do with rows inside the table that are named as totals or subtotals.</source>
        <translation>如何处理表格中间标为合计或小计的行。</translation>
    </message>
    <message>
        <source>Missing-value codes</source>
        <translation>缺失值代码</translation>
    </message>
    <message>
        <source>Numbers that stand for a gap, such as -999; an empty list keeps every number.</source>
        <translation>表示缺失值的数字，如 -999；留空则保留所有数值。</translation>
    </message>
    <message>
        <source>Coordinate system</source>
        <translation>坐标系</translation>
    </message>
    <message>
        <source>That of the map coordinates, as an EPSG code such as EPSG:32615.</source>
        <translation>地图坐标所用的坐标系，用 EPSG 代码表示，例如 EPSG:32615。</translation>
    </message>
    <message>
        <source>Column roles</source>
        <translation>列角色</translation>
    </message>
    <message>
        <source>Roles that replace the guessed ones, as column=role pairs.</source>
        <translation>用于替换自动判断结果的角色，格式为“列名=角色”。</translation>
    </message>
    <message>
        <source>“{name}” is not a picture.</source>
        <translation>“{name}”不是图像。</translation>
    </message>
    <message>
        <source>Pasted cells</source>
        <translation>粘贴的单元格</translation>
    </message>
    <message>
        <source>There is no permission to read “{path}”, or another program has locked it.</source>
        <translation>没有读取“{path}”的权限，或该文件已被其他程序锁定。</translation>
    </message>
    <message>
        <source>Part of the file is not {encoding} text. It is damaged, or it needs another value for the encoding option.</source>
        <translation>文件的部分内容不是 {encoding} 文本。文件可能已损坏，或需要更改“编码”（encoding）。</translation>
    </message>
    <message>
        <source>The table does not fit in the memory that is free.</source>
        <translation>可用内存不足，无法载入表格。</translation>
    </message>
    <message>
        <source>It holds numbers.</source>
        <translation>该列为数值。</translation>
    </message>
    <message>
        <source>It holds text.</source>
        <translation>该列为文本。</translation>
    </message>
    <message>
        <source>Its numbers are codes for categories.</source>
        <translation>该列的数字是类别代码。</translation>
    </message>
    <message>
        <source>It holds dates or times.</source>
        <translation>该列为日期或时间。</translation>
    </message>
    <message>
        <source>It names groups. Make it the known class if they are the true ones.</source>
        <translation>它表示分组。若这是真实类别，请将其设为已知类别。</translation>
    </message>
    <message>
        <source>It holds notes beside the table.</source>
        <translation>该列是表格旁的注释。</translation>
    </message>
    <message>
        <source>Its name says that it holds classes.</source>
        <translation>列名表明该列是类别。</translation>
    </message>
    <message>
        <source>Its name and its few values suggest classes.</source>
        <translation>列名和较少的取值表明该列可能是类别。</translation>
    </message>
    <message>
        <source>Its name says that it identifies rows.</source>
        <translation>列名表明该列是行的标识符。</translation>
    </message>
    <message>
        <source>Leading zeros or many digits mark it as a code.</source>
        <translation>含前导零或位数较多，应为代码。</translation>
    </message>
    <message>
        <source>It holds a different text for each row.</source>
        <translation>该列每行的文本各不相同。</translation>
    </message>
    <message>
        <source>Its values only count: 1, 2, 3 and so on.</source>
        <translation>其值只是计数：1、2、3……</translation>
    </message>
    <message>
        <source>Its values look like serial numbers or time stamps.</source>
        <translation>其值像是序列号或时间戳。</translation>
    </message>
    <message>
        <source>It has the same value in every row.</source>
        <translation>每一行的值都相同。</translation>
    </message>
    <message>
        <source>It holds still for long stretches, as a setting does.</source>
        <translation>其值长段保持不变，像是仪器设置。</translation>
    </message>
    <message>
        <source>It says how reliable “{other}” is.</source>
        <translation>它表示“{other}”的可靠程度。</translation>
    </message>
    <message>
        <source>The measurements are the {n} columns named like “{name}”.</source>
        <translation>测量值是名称类似“{name}”的 {n} 列。</translation>
    </message>
    <message>
        <source>It has few levels, and the table has few numbers.</source>
        <translation>水平较少，且表中数值列不多。</translation>
    </message>
    <message>
        <source>Its levels describe the clusters of the numbers.</source>
        <translation>用其水平描述按数值列分出的各簇。</translation>
    </message>
    <message>
        <source>Its name says that it names wells or fields.</source>
        <translation>列名表明它是井名或地块名。</translation>
    </message>
    <message>
        <source>It is last and names a few groups.</source>
        <translation>该列位于最后，且只含少数几个组名。</translation>
    </message>
    <message>
        <source>Are {x} and {y} places on a map, which leaves only {feature} to cluster, or are they measurements? Set the roles option to {x}=x,{y}=y or to {x}=feature,{y}=feature.</source>
        <translation>{x} 和 {y} 是地图坐标（这样只剩 {feature} 参与聚类），还是测量值？请将 roles 选项设为 {x}=x,{y}=y 或 {x}=feature,{y}=feature。</translation>
    </message>
    <message>
        <source>{reason} “{other}” has that role.</source>
        <translation>{reason}但该角色已由“{other}”担任。</translation>
    </message>
    <message>
        <source>Its name says that it is a map coordinate.</source>
        <translation>列名表明该列是地图坐标。</translation>
    </message>
    <message>
        <source>Its name says that it is a position.</source>
        <translation>列名表明它是位置。</translation>
    </message>
    <message>
        <source>It holds the results of an earlier clustering.</source>
        <translation>该列是此前聚类的结果。</translation>
    </message>
    <message>
        <source>It numbers the rows.</source>
        <translation>该列是行的序号。</translation>
    </message>
    <message>
        <source>Its name and its order mark it as depth or time.</source>
        <translation>列名和数值顺序表明该列是深度或时间。</translation>
    </message>
    <message>
        <source>It describes the recording, not what was measured.</source>
        <translation>它描述记录过程，而非测量对象。</translation>
    </message>
    <message>
        <source>It describes the gene or the molecule, not its amount in a sample.</source>
        <translation>它描述基因或分子本身，而非其在样本中的含量。</translation>
    </message>
    <message>
        <source>The survey program recorded it; it is not an answer.</source>
        <translation>它由问卷系统记录，不是答案。</translation>
    </message>
    <message>
        <source>It describes the borehole or the tool, not the rock.</source>
        <translation>它描述井眼或仪器，而非岩石。</translation>
    </message>
    <message>
        <source>It describes the machine&apos;s run, not the crop.</source>
        <translation>它描述农机的作业状态，而非作物。</translation>
    </message>
    <message>
        <source>It describes the laboratory&apos;s work, not the sample.</source>
        <translation>它描述实验室操作，而非样品。</translation>
    </message>
    <message>
        <source>It describes the layout of the trial, not the plants.</source>
        <translation>它描述试验布局，而非植株。</translation>
    </message>
    <message>
        <source>It holds the result of a statistical test.</source>
        <translation>它是统计检验的结果。</translation>
    </message>
    <message>
        <source>It sums up the samples.</source>
        <translation>它是各样本的汇总值。</translation>
    </message>
    <message>
        <source>It holds sampling weights, which can be the row weights.</source>
        <translation>它是抽样权重，可用作行权重。</translation>
    </message>
    <message>
        <source>It compares samples that have columns of their own.</source>
        <translation>它是样本间的比较，而这些样本已各有一列。</translation>
    </message>
    <message>
        <source>A cell is over {limit} characters long: the file is not a table, or a quotation mark is never closed. In that case set the quote option to none.</source>
        <translation>有单元格超过 {limit} 个字符：文件不是表格，或有引号未闭合。若是后者，请将“引号”（quote）设为无（none）。</translation>
    </message>
    <message>
        <source>Your choice.</source>
        <translation>由您指定。</translation>
    </message>
    <message>
        <source>Column “{column}” holds text, not numbers.</source>
        <translation>列“{column}”的内容是文本，不是数值。</translation>
    </message>
    <message>
        <source>The table has no column “{column}”. Its columns are: {columns}.</source>
        <translation>表格中没有列“{column}”。现有的列：{columns}。</translation>
    </message>
    <message>
        <source>“{pattern}” matches none of these columns: {columns}.</source>
        <translation>“{pattern}”与以下各列均不匹配：{columns}。</translation>
    </message>
    <message>
        <source>Only one column can have the role {role}, and “{pattern}” matches {columns}.</source>
        <translation>只有一列可以具有角色 {role}，而“{pattern}”匹配了 {columns}。</translation>
    </message>
    <message>
        <source>There is nothing below the {n:# row|# rows} to skip.</source>
        <translation>跳过 {n} 行后没有任何内容。</translation>
    </message>
    <message>
        <source>Left out {n:# row|# rows} of totals or means among the data, starting with “{row}” on line {line}.</source>
        <translation>已略去数据中的 {n} 个合计或均值行，第一个是第 {line} 行的“{row}”。</translation>
    </message>
    <message>
        <source>Line {line} (“{row}”) looks like a total.</source>
        <translation>第 {line} 行（“{row}”）可能是合计行。</translation>
    </message>
    <message>
        <source>Leave it out</source>
        <translation>排除该行</translation>
    </message>
    <message>
        <source>The workbook has no sheets.</source>
        <translation>工作簿中没有工作表。</translation>
    </message>
    <message>
        <source>Read the sheet “{sheet}”. The workbook also has: {others}.</source>
        <translation>已读取工作表“{sheet}”。工作簿中还有：{others}。</translation>
    </message>
    <message>
        <source>Opening the workbook</source>
        <translation>正在打开工作簿</translation>
    </message>
    <message>
        <source>The workbook has no sheet “{sheet}”. Its sheets are: {sheets}.</source>
        <translation>工作簿中没有工作表“{sheet}”。现有工作表：{sheets}。</translation>
    </message>
    <message>
        <source>The sheet “{sheet}” is empty.</source>
        <translation>工作表“{sheet}”为空。</translation>
    </message>
    <message>
        <source>The sheet has hidden rows or columns. They were read like the others.</source>
        <translation>工作表中有隐藏的行或列，已与其他行列一同读入。</translation>
    </message>
    <message>
        <source>The workbook has a password. Save a copy without one.</source>
        <translation>工作簿设有密码。请另存一份无密码的副本。</translation>
    </message>
    <message>
        <source>The workbook cannot be opened: it is damaged, its sheets are too large, or it is another kind of archive or document.</source>
        <translation>无法打开工作簿：文件已损坏、工作表过大，或它是其他类型的压缩包或文档。</translation>
    </message>
    <message>
        <source>Generated for this program; not real measurements.</source>
        <translation>为本程序生成的模拟数据，并非实测值。</translation>
    </message>
    <message>
        <source>Iris</source>
        <translation>鸢尾花（Iris）</translation>
    </message>
    <message>
        <source>150 flowers of three species, four measurements</source>
        <translation>3 个物种的 150 朵花，4 项测量指标</translation>
    </message>
    <message>
        <source>Wine</source>
        <translation>葡萄酒（Wine）</translation>
    </message>
    <message>
        <source>178 wines of three cultivars, 13 chemical measurements</source>
        <translation>3 个品种的 178 份葡萄酒，13 项化学指标</translation>
    </message>
    <message>
        <source>WDBC</source>
        <translation>WDBC</translation>
    </message>
    <message>
        <source>569 breast tumors, 30 measurements of cell nuclei</source>
        <translation>569 例乳腺肿瘤，30 项细胞核测量指标</translation>
    </message>
    <message>
        <source>Breast Cancer</source>
        <translation>乳腺癌（Breast Cancer）</translation>
    </message>
    <message>
        <source>683 biopsies, nine scores from 1 to 10</source>
        <translation>683 份活检样本，9 项 1 至 10 分的评分</translation>
    </message>
    <message>
        <source>Gene profiles</source>
        <translation>基因表达谱</translation>
    </message>
    <message>
        <source>600 generated genes over 24 hours</source>
        <translation>600 个模拟基因在 24 小时内的表达</translation>
    </message>
    <message>
        <source>Field zones</source>
        <translation>农田分区</translation>
    </message>
    <message>
        <source>A generated field: soil and yield on a 10 m grid</source>
        <translation>模拟农田：10 m 网格上的土壤和产量数据</translation>
    </message>
    <message>
        <source>Customer segments</source>
        <translation>客户细分</translation>
    </message>
    <message>
        <source>800 generated customers in overlapping segments</source>
        <translation>800 位模拟客户，各群体互有重叠</translation>
    </message>
    <message>
        <source>Commuter survey</source>
        <translation>通勤调查</translation>
    </message>
    <message>
        <source>400 generated commuters: agreement scales, yes or no, and a choice</source>
        <translation>400 名模拟通勤者：同意度量表、是非题和单选题</translation>
    </message>
    <message>
        <source>Borehole log</source>
        <translation>钻孔测井</translation>
    </message>
    <message>
        <source>A generated well log: four curves against depth</source>
        <translation>模拟测井数据：随深度变化的 4 条曲线</translation>
    </message>
    <message>
        <source>Four points on a line</source>
        <translation>直线上的四个点</translation>
    </message>
    <message>
        <source>One column, for working out the first step by hand</source>
        <translation>只有一列，可以手算第一步</translation>
    </message>
    <message>
        <source>A textbook example.</source>
        <translation>教科书示例。</translation>
    </message>
    <message>
        <source>The points are 2, 3, 4 and 7, and the centers start at 3 and 11. Go to the first step: with m = 2, the memberships in the center at 3 are 81/82, 1, 0.98 and 0.5. Then drag a center, or type other centers under Advanced, Start.</source>
        <translation>四个点为 2、3、4、7，初始聚类中心为 3 和 11。回到第一步：m = 2 时，各点对中心 3 的隶属度为 81/82、1、0.98 和 0.5。然后可以拖动中心，或在“高级”的“初始化”中输入其他中心。</translation>
    </message>
    <message>
        <source>Noisy picture</source>
        <translation>含噪图像</translation>
    </message>
    <message>
        <source>Four gray levels with thin stripes, and their true labels</source>
        <translation>四个灰度级，含细条纹，附真实标签</translation>
    </message>
    <message>
        <source>Six points, step by step</source>
        <translation>六个点，逐步演示</translation>
    </message>
    <message>
        <source>The textbook example, small enough to check by hand</source>
        <translation>教科书示例，规模小，可手算验证</translation>
    </message>
    <message>
        <source>The centers start on points A and B. Step through the iterations: memberships follow from the distances, and each center moves to the mean of the points weighted by their squared memberships. The run ends at J = 71.4694, when no center moves more than 0.0001.</source>
        <translation>聚类中心从点 A 和点 B 出发。请逐步查看各次迭代：先由距离求出隶属度，再将每个中心移到各点按隶属度平方加权的均值处。当所有中心的位移都不超过 0.0001 时运行结束，此时 J = 71.4694。</translation>
    </message>
    <message>
        <source>Uniform points</source>
        <translation>均匀分布的点</translation>
    </message>
    <message>
        <source>400 generated points in the unit square, with no clusters</source>
        <translation>单位正方形内生成的 400 个点，没有簇结构</translation>
    </message>
    <message>
        <source>Random memberships put all four centers near the middle; watch them drift apart while J falls. FCM divides the square into quarters although it holds no clusters. Try a range of c to see the structure check say so.</source>
        <translation>随机隶属度使四个聚类中心起初都位于中部附近；请观察它们如何随着 J 的下降逐渐分开。尽管数据中并没有簇，FCM 仍会把正方形分成四块。尝试一个 c 的范围，即可看到聚类结构检验指出这一点。</translation>
    </message>
    <message>
        <source>Iris, two features at a time</source>
        <translation>鸢尾花：每次两个特征</translation>
    </message>
    <message>
        <source>c = 3, 4 and 5, judged by Xie–Beni and accuracy</source>
        <translation>用 Xie–Beni 和准确率评价 c = 3、4、5</translation>
    </message>
    <message>
        <source>Compare Xie–Beni, where lower is better, with the accuracy against the species for c = 3, 4 and 5. Then choose the two sepal columns instead and run again: the species overlap more, and the accuracy falls.</source>
        <translation>在 c = 3、4、5 时，比较 Xie–Beni（越小越好）与以物种为准的准确率。然后改选两个萼片列重新运行：物种间重叠更多，准确率随之下降。</translation>
    </message>
    <message>
        <source>FCM against M-FCM</source>
        <translation>FCM 与 M-FCM 对比</translation>
    </message>
    <message>
        <source>Three generated bands, long and tilted</source>
        <translation>三条狭长而倾斜的模拟条带</translation>
    </message>
    <message>
        <source>FCM measures plain distances, so it cuts across the bands. M-FCM learns each cluster&apos;s shape and follows them. Switch between the two runs and compare their accuracy against the known classes.</source>
        <translation>FCM 使用欧氏距离，因此会横切条带。M-FCM 会学习每个簇的形状，从而沿条带划分。请在两次运行之间切换，比较它们相对于已知类别的准确率。</translation>
    </message>
    <message>
        <source>Each {id} has several rows, one for each {key}. To cluster how {values} runs over {key}, give each {id} one row.</source>
        <translation>每个 {id} 有多行，每个 {key} 一行。若要按 {values} 随 {key} 的变化聚类，请把每个 {id} 合为一行。</translation>
    </message>
    <message>
        <source>One row for each {id}</source>
        <translation>每个 {id} 一行</translation>
    </message>
    <message>
        <source>This step needs counts or amounts, but there are negative values in {columns}.</source>
        <translation>此步骤需要计数或含量，但 {columns} 中有负值。</translation>
    </message>
    <message>
        <source>Fill values beyond a detection limit</source>
        <translation>填补超出检出限的值</translation>
    </message>
    <message>
        <source>Gives a number to cells such as &lt;0.05, ND and &gt;2400, which are otherwise gaps.</source>
        <translation>为 &lt;0.05、未检出、&gt;2400 之类的单元格赋予数值，否则它们是缺失值。</translation>
    </message>
    <message>
        <source>Half the limit</source>
        <translation>检出限的一半</translation>
    </message>
    <message>
        <source>The limit</source>
        <translation>检出限</translation>
    </message>
    <message>
        <source>Zero</source>
        <translation>零</translation>
    </message>
    <message>
        <source>Below a limit</source>
        <translation>低于检出限时</translation>
    </message>
    <message>
        <source>What stands for a value below a limit. One above a limit becomes the limit.</source>
        <translation>低于检出限的值用什么代替。高于上限的值取上限。</translation>
    </message>
    <message>
        <source>half the limit</source>
        <translation>检出限的一半</translation>
    </message>
    <message>
        <source>the limit</source>
        <translation>检出限</translation>
    </message>
    <message>
        <source>zero</source>
        <translation>零</translation>
    </message>
    <message>
        <source>In {columns}, values below a detection limit were taken as {below}, and any above a limit as that limit.</source>
        <translation>在 {columns} 中，低于检出限的值按{below}计，高于上限的值按上限计。</translation>
    </message>
    <message>
        <source>Take codes as gaps</source>
        <translation>将代码视为缺失值</translation>
    </message>
    <message>
        <source>For numbers that stand for no answer or no reading, such as 99.</source>
        <translation>用于表示未作答或无读数的数字，如 99。</translation>
    </message>
    <message>
        <source>Codes</source>
        <translation>代码</translation>
    </message>
    <message>
        <source>The numbers that stand for a gap.</source>
        <translation>表示缺失的数字。</translation>
    </message>
    <message>
        <source>In {columns}, cells with {codes} were taken as gaps.</source>
        <translation>在 {columns} 中，值为 {codes} 的单元格已视为缺失值。</translation>
    </message>
    <message>
        <source>Compute a column</source>
        <translation>计算新列</translation>
    </message>
    <message>
        <source>Adds a column from a formula. A name with spaces goes in `backticks`.</source>
        <translation>用公式添加一列。含空格的列名请放在 `反引号` 中。</translation>
    </message>
    <message>
        <source>Such as: ratio = a / b</source>
        <translation>例如：比值 = a / b</translation>
    </message>
    <message>
        <source>Start with the new column&apos;s name, as in: ratio = a / b</source>
        <translation>请先写新列的名称，例如：比值 = a / b</translation>
    </message>
    <message>
        <source>It is computed.</source>
        <translation>由公式算出。</translation>
    </message>
    <message>
        <source>“{column}” has no value in {n:# row|# rows}, as after a division by 0 or the logarithm of 0.</source>
        <translation>“{column}”有 {n} 行没有值，例如除以 0 或对 0 取对数。</translation>
    </message>
    <message>
        <source>A column was computed as {formula}.</source>
        <translation>按 {formula} 计算了一列。</translation>
    </message>
    <message>
        <source>Rename columns</source>
        <translation>重命名列</translation>
    </message>
    <message>
        <source>Gives columns other names, such as those that a project knows them by.</source>
        <translation>给列改名，例如改成项目中使用的名称。</translation>
    </message>
    <message>
        <source>New name</source>
        <translation>新名称</translation>
    </message>
    <message>
        <source>Pairs of old name=new name.</source>
        <translation>成对的“原名称=新名称”。</translation>
    </message>
    <message>
        <source>Two columns would be called “{column}”.</source>
        <translation>会有两列都叫“{column}”。</translation>
    </message>
    <message>
        <source>Columns were renamed: {pairs}.</source>
        <translation>重命名了列：{pairs}。</translation>
    </message>
    <message>
        <source>That left {kept} of {rows} rows.</source>
        <translation>{rows} 行中剩下 {kept} 行。</translation>
    </message>
    <message>
        <source>A table can have at most {most} steps.</source>
        <translation>一张表最多可有 {most} 个步骤。</translation>
    </message>
    <message>
        <source>Step {n} ({title}): {cause}</source>
        <translation>第 {n} 步（{title}）：{cause}</translation>
    </message>
    <message>
        <source>Not every file has values in it.</source>
        <translation>并非每个文件在此列都有值。</translation>
    </message>
    <message>
        <source>It varies in the other files.</source>
        <translation>它在其他文件中有变化。</translation>
    </message>
    <message>
        <source>A text stands where a number is needed. A column&apos;s name goes in `backticks`.</source>
        <translation>需要数值的地方出现了文本。列名请放在 `反引号` 中。</translation>
    </message>
    <message>
        <source>“{name}” cannot take {n:# value|# values}.</source>
        <translation>“{name}”不能接受 {n} 个参数。</translation>
    </message>
    <message>
        <source>Column “{column}” holds text. Compare it with a text in &quot;quotes&quot;.</source>
        <translation>列“{column}”是文本，请与 &quot;引号&quot; 中的文本比较。</translation>
    </message>
    <message>
        <source>“{text}” is compared as a text, but not with a column of text. A column&apos;s name goes in `backticks`.</source>
        <translation>“{text}”被当作文本，但与之比较的不是文本列。列名请放在 `反引号` 中。</translation>
    </message>
    <message>
        <source>A formula can have at most {most} names and signs.</source>
        <translation>公式最多可含 {most} 个名称和符号。</translation>
    </message>
    <message>
        <source>There is no function “{name}”. A column&apos;s name with brackets goes in `backticks`. The functions are: {functions}.</source>
        <translation>没有函数“{name}”。带括号的列名请放在 `反引号` 中。可用函数：{functions}。</translation>
    </message>
    <message>
        <source>“{formula}” cannot be read as a formula. A name with spaces or signs goes in `backticks`, a text in &quot;quotes&quot;, and decimals take a point.</source>
        <translation>无法把“{formula}”读作公式。含空格或符号的列名请放在 `反引号` 中，文本放在 &quot;引号&quot; 中，小数用小数点。</translation>
    </message>
    <message>
        <source>No row would be left.</source>
        <translation>将不剩任何行。</translation>
    </message>
    <message>
        <source>Keep rows by value</source>
        <translation>按条件筛选行</translation>
    </message>
    <message>
        <source>Keeps the rows that meet a condition. The others stay in the export.</source>
        <translation>保留满足条件的行。其余行仍会出现在导出文件中。</translation>
    </message>
    <message>
        <source>Condition</source>
        <translation>条件</translation>
    </message>
    <message>
        <source>Such as: quality &gt;= 2 and site != &quot;north&quot;</source>
        <translation>例如：质量 &gt;= 2 and 地点 != &quot;北区&quot;</translation>
    </message>
    <message>
        <source>“{formula}” is not a condition, such as x &gt; 0.</source>
        <translation>“{formula}”不是条件（例如 x &gt; 0）。</translation>
    </message>
    <message>
        <source>Rows with {condition} were kept.</source>
        <translation>保留了满足 {condition} 的行。</translation>
    </message>
    <message>
        <source>Keep rows by level</source>
        <translation>按类别筛选行</translation>
    </message>
    <message>
        <source>Keeps the rows that have one of the chosen values in a column.</source>
        <translation>保留某列取值为所选值之一的行。</translation>
    </message>
    <message>
        <source>The column to look in.</source>
        <translation>要查找的列。</translation>
    </message>
    <message>
        <source>Levels</source>
        <translation>取值</translation>
    </message>
    <message>
        <source>The values kept.</source>
        <translation>要保留的取值。</translation>
    </message>
    <message>
        <source>Rows were kept whose {column} is one of: {levels}.</source>
        <translation>保留了 {column} 为以下取值的行：{levels}。</translation>
    </message>
    <message>
        <source>Keep rows by a list of names</source>
        <translation>按名单筛选行</translation>
    </message>
    <message>
        <source>Keeps the rows that a list names, such as the genes that changed.</source>
        <translation>保留名单中列出的行，例如差异表达基因。</translation>
    </message>
    <message>
        <source>Names</source>
        <translation>名单</translation>
    </message>
    <message>
        <source>One name to a line, or with commas between.</source>
        <translation>每行一个名称，或用逗号分隔。</translation>
    </message>
    <message>
        <source>The column with the rows&apos; names. Unless given, it is found.</source>
        <translation>存放行名的列。未指定时自动查找。</translation>
    </message>
    <message>
        <source>No column names the rows. Choose the one to look in.</source>
        <translation>没有存放行名的列。请选择要查找的列。</translation>
    </message>
    <message>
        <source>{n:# name is|# names are} not in the column “{column}”: {names}.</source>
        <translation>有 {n} 个名称不在列“{column}”中：{names}。</translation>
    </message>
    <message>
        <source>Rows were kept whose {column} is in a list of {n:# name|# names}.</source>
        <translation>保留了 {column} 在名单（{n} 个名称）中的行。</translation>
    </message>
    <message>
        <source>The new rows lack {columns}, so this was not repeated: {step}</source>
        <translation>新数据缺少 {columns}，因此未重复这一步：{step}</translation>
    </message>
    <message>
        <source>The table lacks {n:# column|# columns} that the model needs: {columns}.</source>
        <translation>表格缺少模型所需的 {n} 列：{columns}。</translation>
    </message>
    <message>
        <source>Combine replicates</source>
        <translation>合并重复样本</translation>
    </message>
    <message>
        <source>Gives each condition one column, in the order of time.</source>
        <translation>每个条件合为一列，并按时间排序。</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>均值</translation>
    </message>
    <message>
        <source>Median</source>
        <translation>中位数</translation>
    </message>
    <message>
        <source>By</source>
        <translation>方式</translation>
    </message>
    <message>
        <source>The median is not swayed by one bad replicate.</source>
        <translation>中位数不受个别异常重复的影响。</translation>
    </message>
    <message>
        <source>Series</source>
        <translation>系列</translation>
    </message>
    <message>
        <source>Of several time courses, such as tissues, the only one to keep.</source>
        <translation>有多个时间序列（例如不同组织）时，只保留其中一个。</translation>
    </message>
    <message>
        <source>Group</source>
        <translation>分组</translation>
    </message>
    <message>
        <source>column=group pairs, where the guess is wrong. An empty group leaves a column out.</source>
        <translation>推测有误时，用“列=分组”更正。分组留空则舍去该列。</translation>
    </message>
    <message>
        <source>There is no series “{series}”. The series are: {known}.</source>
        <translation>没有系列“{series}”。现有系列：{known}。</translation>
    </message>
    <message>
        <source>The names show no replicates. Give those columns the same group.</source>
        <translation>从列名看不出重复样本。请给互为重复的列填写相同的分组。</translation>
    </message>
    <message>
        <source>It combines replicates.</source>
        <translation>由重复样本合并而成。</translation>
    </message>
    <message>
        <source>{n} replicates were averaged into {k} conditions: {groups}.</source>
        <translation>{n} 个重复样本按均值合并为 {k} 个条件：{groups}。</translation>
    </message>
    <message>
        <source>{n} replicates were combined by their medians into {k} conditions: {groups}.</source>
        <translation>{n} 个重复样本按中位数合并为 {k} 个条件：{groups}。</translation>
    </message>
    <message>
        <source>It names the rows.</source>
        <translation>它是各行的名称。</translation>
    </message>
    <message>
        <source>Transpose</source>
        <translation>转置</translation>
    </message>
    <message>
        <source>Clusters the columns instead of the rows.</source>
        <translation>对列而不是对行聚类。</translation>
    </message>
    <message>
        <source>Names from</source>
        <translation>列名取自</translation>
    </message>
    <message>
        <source>It was a row.</source>
        <translation>转置前是一行。</translation>
    </message>
    <message>
        <source>The table was transposed, so that its {n:# column|# columns} became the rows.</source>
        <translation>对表格作了转置，原来的 {n} 列成为行。</translation>
    </message>
    <message>
        <source>Long to wide</source>
        <translation>长表转宽表</translation>
    </message>
    <message>
        <source>Turns a table with a row for each measurement into one row for each subject.</source>
        <translation>把每次测量一行的表变成每个对象一行。</translation>
    </message>
    <message>
        <source>One row for each</source>
        <translation>每行对应</translation>
    </message>
    <message>
        <source>The column that names the subjects.</source>
        <translation>标识对象的列。</translation>
    </message>
    <message>
        <source>One column for each</source>
        <translation>每列对应</translation>
    </message>
    <message>
        <source>The column that says which measurement a row holds, such as the year.</source>
        <translation>说明一行是哪次测量的列，例如年份。</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>数值</translation>
    </message>
    <message>
        <source>The columns with the measurements.</source>
        <translation>存放测量值的列。</translation>
    </message>
    <message>
        <source>The rows, the columns and the values each need their own column.</source>
        <translation>行、列和数值必须来自不同的列。</translation>
    </message>
    <message>
        <source>It holds one level&apos;s values.</source>
        <translation>它是某一水平下的数值。</translation>
    </message>
    <message>
        <source>Left out {n:# row|# rows} without a usable {id} or {key}.</source>
        <translation>舍去了 {n} 行，它们没有可用的 {id} 或 {key}。</translation>
    </message>
    <message>
        <source>{n:# pair|# pairs} of {id} and {key} had several values, which were averaged.</source>
        <translation>有 {n} 对 {id} 和 {key} 对应多个值，已取平均。</translation>
    </message>
    <message>
        <source>The table was reshaped to one row for each {id}, with {values} in a column for each {key}.</source>
        <translation>表格转为每个 {id} 一行，{values} 按 {key} 分列。</translation>
    </message>
    <message>
        <source>Keep rows by least mean</source>
        <translation>按最小均值筛选行</translation>
    </message>
    <message>
        <source>Leaves out rows with small values, such as genes that are hardly expressed.</source>
        <translation>去掉数值很小的行，例如几乎不表达的基因。</translation>
    </message>
    <message>
        <source>Least mean</source>
        <translation>最小均值</translation>
    </message>
    <message>
        <source>The mean that a row needs.</source>
        <translation>一行至少要达到的均值。</translation>
    </message>
    <message>
        <source>Rows with a mean of at least {least:g} over {n:# column|# columns} were kept.</source>
        <translation>保留了 {n} 列的均值不低于 {least:g} 的行。</translation>
    </message>
    <message>
        <source>Keep rows by least spread</source>
        <translation>按最小标准差筛选行</translation>
    </message>
    <message>
        <source>Leaves out flat rows, whose shape would be noise.</source>
        <translation>去掉几乎不变的行，它们的形状只是噪声。</translation>
    </message>
    <message>
        <source>Least spread</source>
        <translation>最小标准差</translation>
    </message>
    <message>
        <source>The standard deviation that a row needs.</source>
        <translation>一行至少要达到的标准差。</translation>
    </message>
    <message>
        <source>Rows with a standard deviation of at least {least:g} over {n:# column|# columns} were kept.</source>
        <translation>保留了 {n} 列的标准差不低于 {least:g} 的行。</translation>
    </message>
    <message>
        <source>Keep the rows that vary most</source>
        <translation>保留变异最大的行</translation>
    </message>
    <message>
        <source>Keeps a number of rows with the largest standard deviations.</source>
        <translation>保留标准差最大的若干行。</translation>
    </message>
    <message>
        <source>Number of rows</source>
        <translation>行数</translation>
    </message>
    <message>
        <source>How many rows are kept.</source>
        <translation>保留多少行。</translation>
    </message>
    <message>
        <source>The {count} rows with the largest standard deviation over {n:# column|# columns} were kept.</source>
        <translation>保留了 {n} 列的标准差最大的 {count} 行。</translation>
    </message>
    <message>
        <source>Stack files</source>
        <translation>纵向合并文件</translation>
    </message>
    <message>
        <source>Adds the rows of other files, with a column that says where each came from.</source>
        <translation>追加其他文件的行，并用一列注明每行的来源。</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>The other files, read as the first one was.</source>
        <translation>其他文件，读取方式与第一个相同。</translation>
    </message>
    <message>
        <source>New column</source>
        <translation>新列</translation>
    </message>
    <message>
        <source>The name of the column with the files&apos; names.</source>
        <translation>存放文件名的那一列的名称。</translation>
    </message>
    <message>
        <source>The first file does not have it.</source>
        <translation>第一个文件没有这一列。</translation>
    </message>
    <message>
        <source>It says which file a row came from.</source>
        <translation>它注明每行来自哪个文件。</translation>
    </message>
    <message>
        <source>The file&apos;s name was put in the column {column}.</source>
        <translation>文件名已写入列 {column}。</translation>
    </message>
    <message>
        <source>The rows of {files} were added, with each file&apos;s name in the column {column}.</source>
        <translation>追加了 {files} 的行，文件名写入列 {column}。</translation>
    </message>
    <message>
        <source>“{other}” has no column in common with the table.</source>
        <translation>“{other}”与当前表格没有相同的列。</translation>
    </message>
    <message>
        <source>{files} have different coordinate systems.</source>
        <translation>{files} 的坐标系不同。</translation>
    </message>
    <message>
        <source>Column “{column}” holds numbers in “{first}” but text in “{other}”.</source>
        <translation>列“{column}”在“{first}”中是数值，在“{other}”中却是文本。</translation>
    </message>
    <message>
        <source>It lacks {columns}, so its rows have gaps there.</source>
        <translation>缺少 {columns}，其各行在这些列上为缺失值。</translation>
    </message>
    <message>
        <source>{file}: {notice}</source>
        <translation>{file}：{notice}</translation>
    </message>
    <message>
        <source>{reason}</source>
        <translation>{reason}</translation>
    </message>
    <message>
        <source>On</source>
        <translation>启用</translation>
    </message>
    <message>
        <source>A step that is off does nothing.</source>
        <translation>关闭的步骤不起作用。</translation>
    </message>
    <message>
        <source>Why the program chose this step, if it did.</source>
        <translation>程序自动选择此步骤的原因。</translation>
    </message>
    <message>
        <source>Roles</source>
        <translation>角色</translation>
    </message>
    <message>
        <source>Roles for the columns that the step makes, as column=role pairs.</source>
        <translation>此步骤生成的列的角色，写作“列=角色”。</translation>
    </message>
    <message>
        <source>The columns that the step works on; the features unless given.</source>
        <translation>此步骤处理的列；未指定时为特征列。</translation>
    </message>
    <message>
        <source>No column of numbers is chosen for this step.</source>
        <translation>此步骤尚未选择数值列。</translation>
    </message>
    <message>
        <source>“{option}” is not given yet.</source>
        <translation>尚未填写“{option}”。</translation>
    </message>
    <message>
        <source>Normalize for depth</source>
        <translation>按测序深度归一化</translation>
    </message>
    <message>
        <source>Makes samples comparable that were sequenced or loaded to different depths.</source>
        <translation>使测序深度或上样量不同的样本可以相互比较。</translation>
    </message>
    <message>
        <source>Median ratios</source>
        <translation>比值中位数</translation>
    </message>
    <message>
        <source>Totals</source>
        <translation>总量</translation>
    </message>
    <message>
        <source>Counts per million</source>
        <translation>每百万计数（CPM）</translation>
    </message>
    <message>
        <source>Median differences, for logarithms</source>
        <translation>差值中位数（用于对数值）</translation>
    </message>
    <message>
        <source>Median ratios, as in DESeq2, are not swayed by a few very large rows.</source>
        <translation>比值中位数（同 DESeq2）不受少数极大行的影响。</translation>
    </message>
    <message>
        <source>Median ratios need rows without a 0 or a gap. Normalize by totals.</source>
        <translation>比值中位数需要不含 0 和缺失值的行。请改按总量归一化。</translation>
    </message>
    <message>
        <source>There is nothing above 0 in {columns}.</source>
        <translation>{columns} 中没有大于 0 的值。</translation>
    </message>
    <message>
        <source>{n:# column was|# columns were} normalized for depth by the median of ratios.</source>
        <translation>{n} 列按比值中位数法作了深度归一化。</translation>
    </message>
    <message>
        <source>{n:# column was|# columns were} normalized by subtracting the median of differences from the rows&apos; means.</source>
        <translation>对 {n} 列作了归一化：减去其与各行均值之差的中位数。</translation>
    </message>
    <message>
        <source>{n:# column was|# columns were} scaled to their mean total.</source>
        <translation>{n} 列缩放到了相同的平均总量。</translation>
    </message>
    <message>
        <source>{n:# column was|# columns were} scaled to counts per million.</source>
        <translation>{n} 列换算成了每百万计数。</translation>
    </message>
    <message>
        <source>Take log2(x + 1)</source>
        <translation>取 log2(x + 1)</translation>
    </message>
    <message>
        <source>Turns counts into a scale on which each doubling weighs the same.</source>
        <translation>把计数变换到每翻一倍分量都相同的尺度上。</translation>
    </message>
    <message>
        <source>{n:# column was|# columns were} taken as log2(x + 1).</source>
        <translation>对 {n} 列取了 log2(x + 1)。</translation>
    </message>
    <message>
        <source>Take centered log-ratios</source>
        <translation>中心化对数比变换</translation>
    </message>
    <message>
        <source>For parts of a whole, such as oxides or grain sizes, whose sum is fixed.</source>
        <translation>用于总和固定的成分数据，例如氧化物或粒级。</translation>
    </message>
    <message>
        <source>Log-ratios need at least two columns.</source>
        <translation>对数比至少需要两列。</translation>
    </message>
    <message>
        <source>For the log-ratios, {n:# zero was|# zeros were} taken as 65% of the least amount in the column.</source>
        <translation>计算对数比时，{n} 个零值以该列最小正值的 65% 代替。</translation>
    </message>
    <message>
        <source>Centered log-ratios were taken of {columns}.</source>
        <translation>对 {columns} 作了中心化对数比变换。</translation>
    </message>
    <message>
        <source>Take z-scores within groups</source>
        <translation>组内 Z-score 标准化</translation>
    </message>
    <message>
        <source>Removes the differences in level and spread between years, wells or batches.</source>
        <translation>消除年份、井或批次之间水平和离散程度的差异。</translation>
    </message>
    <message>
        <source>The column that says which group a row is in.</source>
        <translation>说明每行属于哪一组的列。</translation>
    </message>
    <message>
        <source>These groups are new, so their z-scores come from the new rows alone: {groups}.</source>
        <translation>以下是新的分组，其 Z-score 仅由新数据算出：{groups}。</translation>
    </message>
    <message>
        <source>{n:# row has|# rows have} no “{column}”, and so no z-scores.</source>
        <translation>有 {n} 行没有“{column}”，因此没有 Z-score。</translation>
    </message>
    <message>
        <source>{n:# column was|# columns were} standardized within each level of {group}.</source>
        <translation>{n} 列在 {group} 的每个水平内作了标准化。</translation>
    </message>
    <message>
        <source>Getting ready</source>
        <translation>正在准备</translation>
    </message>
    <message>
        <source>First start only: compiling for this computer, part {n}</source>
        <translation>仅首次启动需要：正在为本机编译，第 {n} 部分</translation>
    </message>
    <message>
        <source>Open a table or project</source>
        <translation>打开表格或项目</translation>
    </message>
    <message>
        <source>Open one picture or raster at a time.</source>
        <translation>一次只能打开一张图片或一个栅格。</translation>
    </message>
    <message>
        <source>Repeat on another file</source>
        <translation>对另一个文件重复分析</translation>
    </message>
    <message>
        <source>Opening</source>
        <translation>正在打开</translation>
    </message>
    <message>
        <source>Open the table&apos;s own file to read it in another way.</source>
        <translation>如需以其他方式读取，请打开表格的原始文件。</translation>
    </message>
    <message>
        <source>Excel workbook</source>
        <translation>Excel 工作簿</translation>
    </message>
    <message>
        <source>Export memberships</source>
        <translation>导出隶属度</translation>
    </message>
    <message>
        <source>Export selected rows</source>
        <translation>导出所选样本</translation>
    </message>
    <message>
        <source>Export all result tables</source>
        <translation>导出所有结果表</translation>
    </message>
    <message>
        <source>Save the labels</source>
        <translation>保存标签图</translation>
    </message>
    <message>
        <source>Save the picture in the centers&apos; colors</source>
        <translation>以聚类中心的颜色保存图像</translation>
    </message>
    <message>
        <source>Save masks and memberships</source>
        <translation>保存掩膜和隶属度图</translation>
    </message>
    <message>
        <source>Web page</source>
        <translation>网页</translation>
    </message>
    <message>
        <source>Word document</source>
        <translation>Word 文档</translation>
    </message>
    <message>
        <source>Write a report</source>
        <translation>生成报告</translation>
    </message>
    <message>
        <source>Export a list for each cluster</source>
        <translation>导出各簇成员名单</translation>
    </message>
    <message>
        <source>CSV format</source>
        <translation>CSV 格式</translation>
    </message>
    <message>
        <source>Apply the model to a new table</source>
        <translation>将模型应用于新表格</translation>
    </message>
    <message>
        <source>Predicting</source>
        <translation>正在预测</translation>
    </message>
    <message>
        <source>Saved {name}.</source>
        <translation>已保存 {name}。</translation>
    </message>
    <message>
        <source>Copied to the clipboard.</source>
        <translation>已复制到剪贴板。</translation>
    </message>
    <message>
        <source>Copying</source>
        <translation>正在复制</translation>
    </message>
    <message>
        <source>Save figure</source>
        <translation>保存图表</translation>
    </message>
    <message>
        <source>Unsaved work on “{name}” from {when} can be recovered.</source>
        <translation>可以恢复“{name}”在 {when} 未保存的工作。</translation>
    </message>
    <message>
        <source>“{path}” cannot be written to.</source>
        <translation>无法写入“{path}”。</translation>
    </message>
    <message>
        <source>No recovery copy could be kept. {reason}</source>
        <translation>未能保存恢复副本。{reason}</translation>
    </message>
    <message>
        <source>The work on this table is not saved. Save it as a project?</source>
        <translation>对此表格的工作尚未保存。是否保存为项目？</translation>
    </message>
    <message>
        <source>FCM Workbench project</source>
        <translation>FCM Workbench 项目</translation>
    </message>
    <message>
        <source>Save project</source>
        <translation>保存项目</translation>
    </message>
    <message>
        <source>Saving</source>
        <translation>正在保存</translation>
    </message>
    <message>
        <source>Save this work under another name?</source>
        <translation>是否将当前工作另存为其他名称？</translation>
    </message>
    <message>
        <source>“{name}” has changed on disk, perhaps in another window, so it was not replaced.</source>
        <translation>“{name}”在磁盘上已被更改（可能是在另一个窗口中），因此未被覆盖。</translation>
    </message>
    <message>
        <source>Open true labels</source>
        <translation>打开真实标签图</translation>
    </message>
    <message>
        <source>Export zones</source>
        <translation>导出分区</translation>
    </message>
    <message>
        <source>Export rasters</source>
        <translation>导出栅格</translation>
    </message>
    <message>
        <source>Journal column, 8.5 cm</source>
        <translation>期刊单栏，8.5 cm</translation>
    </message>
    <message>
        <source>Page, 17 cm</source>
        <translation>通栏，17 cm</translation>
    </message>
    <message>
        <source>Slide, 16:9</source>
        <translation>幻灯片，16:9</translation>
    </message>
    <message>
        <source>Preview</source>
        <translation>预览</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>尺寸</translation>
    </message>
    <message>
        <source>Panel</source>
        <translation>子图</translation>
    </message>
    <message>
        <source>All panels</source>
        <translation>全部子图</translation>
    </message>
    <message>
        <source>Save…</source>
        <translation>保存…</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>标题</translation>
    </message>
    <message>
        <source>Horizontal axis</source>
        <translation>横轴</translation>
    </message>
    <message>
        <source>Vertical axis</source>
        <translation>纵轴</translation>
    </message>
    <message>
        <source>Custom</source>
        <translation>自定义</translation>
    </message>
    <message>
        <source>{width:.1f} × {height:.1f} cm.</source>
        <translation>{width:.1f} × {height:.1f} cm。</translation>
    </message>
    <message>
        <source>{n:# label has|# labels have} no room in full; try a larger size or a smaller font: {labels}.</source>
        <translation>有 {n} 个标签无法完整显示，请加大尺寸或减小字号：{labels}。</translation>
    </message>
    <message>
        <source>Tables and projects</source>
        <translation>表格和项目</translation>
    </message>
    <message>
        <source>Tables</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>All files</source>
        <translation>所有文件</translation>
    </message>
    <message>
        <source>Pictures</source>
        <translation>图像</translation>
    </message>
    <message>
        <source>Replace {names}?</source>
        <translation>是否替换 {names}？</translation>
    </message>
    <message>
        <source>Import {name}</source>
        <translation>导入 {name}</translation>
    </message>
    <message>
        <source>Keep every number as it is</source>
        <translation>所有数值保持原样</translation>
    </message>
    <message>
        <source>Automatic: {value}</source>
        <translation>自动：{value}</translation>
    </message>
    <message>
        <source>The first rows, as they will be read.</source>
        <translation>前几行的读取效果。</translation>
    </message>
    <message>
        <source>Match columns</source>
        <translation>匹配列</translation>
    </message>
    <message>
        <source>In the analysis</source>
        <translation>分析中的列</translation>
    </message>
    <message>
        <source>The file lacks {n:# column|# columns} that the analysis needs. Choose the column that stands for each.</source>
        <translation>此文件缺少分析所需的 {n} 列。请为每一列选择对应的列。</translation>
    </message>
    <message>
        <source>One column is chosen twice.</source>
        <translation>有一列被选了两次。</translation>
    </message>
    <message>
        <source>The program could not start.</source>
        <translation>程序无法启动。</translation>
    </message>
    <message>
        <source>Unexpected error</source>
        <translation>意外错误</translation>
    </message>
    <message>
        <source>Something went wrong. Your work is still open and can be saved. Please include these details if you report it. They hold none of your data: no values, and no names of columns, files or folders.</source>
        <translation>出现了意外错误。您的工作仍处于打开状态，可以保存。报告问题时请附上以下详细信息，其中不含您的任何数据：没有数值，也没有列名、文件名或文件夹名。</translation>
    </message>
    <message>
        <source>Copy details</source>
        <translation>复制详细信息</translation>
    </message>
    <message>
        <source>Select rows by name</source>
        <translation>按名称选择样本</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>The rows are selected, and the plots show their names.</source>
        <translation>这些样本将被选中，并在各图中标出名称。</translation>
    </message>
    <message>
        <source>Paste</source>
        <translation>粘贴</translation>
    </message>
    <message>
        <source>The paper&apos;s comparison</source>
        <translation>论文中的比较</translation>
    </message>
    <message>
        <source>Zu and Li&apos;s paper proposes the CSD index for FCM with a Mahalanobis distance. Each cell is the number of clusters that an index picks here; bold ones match theirs.</source>
        <translation>Zu 和 Li 的论文为基于马氏距离的 FCM 提出了 CSD 指标。表中各格是各指标在此选出的聚类数，粗体表示与论文一致。</translation>
    </message>
    <message>
        <source>Add Pima from a file…</source>
        <translation>从文件添加 Pima…</translation>
    </message>
    <message>
        <source>Dashed: published c</source>
        <translation>虚线：论文中的 c</translation>
    </message>
    <message>
        <source>Memberships of {name}</source>
        <translation>{name} 的隶属度</translation>
    </message>
    <message>
        <source>Placed {n:# row|# rows} with {run}. Rows far from every cluster are highlighted.</source>
        <translation>已按 {run} 将 {n} 个样本归类。远离所有簇的样本已突出显示。</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Before this step: {before}</source>
        <translation>此步骤之前：{before}</translation>
    </message>
    <message>
        <source>Function</source>
        <translation>函数</translation>
    </message>
    <message>
        <source>Sign</source>
        <translation>符号</translation>
    </message>
    <message>
        <source>Add files…</source>
        <translation>添加文件…</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Values of {column}</source>
        <translation>{column} 的取值</translation>
    </message>
    <message>
        <source>Values with the same number are merged. An empty cell makes a gap.</source>
        <translation>数值相同的取值会合并；留空表示缺失值。</translation>
    </message>
    <message>
        <source>Values with the same level are merged. An empty cell makes a gap.</source>
        <translation>水平相同的取值会合并；留空表示缺失值。</translation>
    </message>
    <message>
        <source>Move up</source>
        <translation>上移</translation>
    </message>
    <message>
        <source>Move down</source>
        <translation>下移</translation>
    </message>
    <message>
        <source>Reverse</source>
        <translation>反向</translation>
    </message>
    <message>
        <source>Merge</source>
        <translation>合并</translation>
    </message>
    <message>
        <source>Merges the selected values into the first.</source>
        <translation>把所选取值并入其中的第一个。</translation>
    </message>
    <message>
        <source>Use the guess</source>
        <translation>恢复自动判断</translation>
    </message>
    <message>
        <source>Level</source>
        <translation>水平</translation>
    </message>
    <message>
        <source>Score</source>
        <translation>分值</translation>
    </message>
    <message>
        <source>Select two or more values to merge them.</source>
        <translation>请先选择至少两个取值。</translation>
    </message>
    <message>
        <source>“{text}” is not a number.</source>
        <translation>“{text}”不是数值。</translation>
    </message>
    <message>
        <source>There is not enough free memory for this. Close other programs and retry.</source>
        <translation>可用内存不足。请关闭其他程序后重试。</translation>
    </message>
    <message>
        <source>Something went wrong. Your work is unchanged.</source>
        <translation>出现错误。您的工作未受影响。</translation>
    </message>
    <message>
        <source>This page is in English only. The first pages of the list are translated.</source>
        <translation>本页只有英文版。左侧目录中最前面的几页有中文版。</translation>
    </message>
    <message>
        <source>FCM Workbench manual</source>
        <translation>FCM Workbench 手册</translation>
    </message>
    <message>
        <source>Search the manual</source>
        <translation>搜索手册</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>返回</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>编辑(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Run</source>
        <translation>运行(&amp;R)</translation>
    </message>
    <message>
        <source>E&amp;xport</source>
        <translation>导出(&amp;X)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>Open…</source>
        <translation>打开…</translation>
    </message>
    <message>
        <source>Open with import options…</source>
        <translation>使用导入选项打开…</translation>
    </message>
    <message>
        <source>Recent files</source>
        <translation>最近的文件</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>示例</translation>
    </message>
    <message>
        <source>Paste cells as a table</source>
        <translation>将单元格粘贴为表格</translation>
    </message>
    <message>
        <source>Import options…</source>
        <translation>导入选项…</translation>
    </message>
    <message>
        <source>Save project as…</source>
        <translation>项目另存为…</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>重做</translation>
    </message>
    <message>
        <source>Find a row</source>
        <translation>查找样本</translation>
    </message>
    <message>
        <source>Select rows by name…</source>
        <translation>按名称选择样本…</translation>
    </message>
    <message>
        <source>Clear selection</source>
        <translation>取消选择</translation>
    </message>
    <message>
        <source>Copy selected rows</source>
        <translation>复制所选样本</translation>
    </message>
    <message>
        <source>Copy table</source>
        <translation>复制表格</translation>
    </message>
    <message>
        <source>Copy as command</source>
        <translation>复制为命令</translation>
    </message>
    <message>
        <source>Copy as Python</source>
        <translation>复制为 Python 代码</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Play or pause</source>
        <translation>播放或暂停</translation>
    </message>
    <message>
        <source>Cluster the selected rows</source>
        <translation>对所选样本聚类</translation>
    </message>
    <message>
        <source>Check stability</source>
        <translation>检验稳定性</translation>
    </message>
    <message>
        <source>Apply the model to a new table…</source>
        <translation>将模型应用于新表格…</translation>
    </message>
    <message>
        <source>Repeat on another file…</source>
        <translation>对另一个文件重复分析…</translation>
    </message>
    <message>
        <source>Memberships…</source>
        <translation>隶属度…</translation>
    </message>
    <message>
        <source>Selected rows…</source>
        <translation>所选样本…</translation>
    </message>
    <message>
        <source>A list of members for each cluster…</source>
        <translation>各簇成员名单…</translation>
    </message>
    <message>
        <source>All tables as CSV…</source>
        <translation>所有表格（CSV）…</translation>
    </message>
    <message>
        <source>All tables as an Excel workbook…</source>
        <translation>所有表格（Excel 工作簿）…</translation>
    </message>
    <message>
        <source>Report…</source>
        <translation>报告…</translation>
    </message>
    <message>
        <source>Report for Word…</source>
        <translation>Word 报告…</translation>
    </message>
    <message>
        <source>Zones…</source>
        <translation>分区…</translation>
    </message>
    <message>
        <source>Rasters…</source>
        <translation>栅格…</translation>
    </message>
    <message>
        <source>Picture</source>
        <translation>图像</translation>
    </message>
    <message>
        <source>Labels…</source>
        <translation>标签图…</translation>
    </message>
    <message>
        <source>In the centers&apos; colors…</source>
        <translation>以聚类中心的颜色…</translation>
    </message>
    <message>
        <source>Masks and memberships…</source>
        <translation>掩膜和隶属度图…</translation>
    </message>
    <message>
        <source>Figure</source>
        <translation>图表</translation>
    </message>
    <message>
        <source>CSV format…</source>
        <translation>CSV 格式…</translation>
    </message>
    <message>
        <source>Results panel</source>
        <translation>结果面板</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>Theme</source>
        <translation>主题</translation>
    </message>
    <message>
        <source>As the system</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>Help for this tab</source>
        <translation>当前选项卡的帮助</translation>
    </message>
    <message>
        <source>A tour of the window</source>
        <translation>窗口导览</translation>
    </message>
    <message>
        <source>Worked examples</source>
        <translation>操作示例</translation>
    </message>
    <message>
        <source>Which method?</source>
        <translation>如何选择方法？</translation>
    </message>
    <message>
        <source>Credits and licences</source>
        <translation>致谢与许可</translation>
    </message>
    <message>
        <source>About FCM Workbench</source>
        <translation>关于 FCM Workbench</translation>
    </message>
    <message>
        <source>Save “{name}”…</source>
        <translation>保存“{name}”…</translation>
    </message>
    <message>
        <source>Copy “{name}”</source>
        <translation>复制“{name}”</translation>
    </message>
    <message>
        <source>Overlap between clusters</source>
        <translation>簇间重叠度</translation>
    </message>
    <message>
        <source>Click or drag to set the core threshold.</source>
        <translation>单击或拖动以设置核心阈值。</translation>
    </message>
    <message>
        <source>Click a cell to select the rows between two clusters.</source>
        <translation>单击单元格可选择介于两个簇之间的样本。</translation>
    </message>
    <message>
        <source>{n:# row lies|# rows lie} between {first} and {second}.</source>
        <translation>有 {n} 个样本介于 {first} 和 {second} 之间。</translation>
    </message>
    <message>
        <source>Statistic</source>
        <translation>统计量</translation>
    </message>
    <message>
        <source>Clusters in words</source>
        <translation>各簇描述</translation>
    </message>
    <message>
        <source>Click a column for its distribution, or a cluster for its rule and members.</source>
        <translation>单击某一列查看其分布；单击某个簇查看其判别规则和成员。</translation>
    </message>
    <message>
        <source>Members&apos; means</source>
        <translation>成员均值</translation>
    </message>
    <message>
        <source>Members&apos; medians</source>
        <translation>成员中位数</translation>
    </message>
    <message>
        <source>Fuzzy centers</source>
        <translation>模糊聚类中心</translation>
    </message>
    <message>
        <source>What sets it apart</source>
        <translation>主要特点</translation>
    </message>
    <message>
        <source>Select mismatched rows</source>
        <translation>选择不匹配的样本</translation>
    </message>
    <message>
        <source>Accuracy is counted after the best matching. Click a cell to select its rows.</source>
        <translation>准确率按簇与类别的最佳匹配计算。单击单元格可选择对应的样本。</translation>
    </message>
    <message>
        <source>Give a column the role “Known class” in the Data tab to compare with it.</source>
        <translation>在“数据”选项卡中将某列的角色设为“已知类别”，即可与之比较。</translation>
    </message>
    <message>
        <source>Accuracy {accuracy:.1%}, adjusted Rand index {ari:.3f}</source>
        <translation>准确率 {accuracy:.1%}，调整兰德指数 {ari:.3f}</translation>
    </message>
    <message>
        <source>Blended memberships</source>
        <translation>按隶属度混色</translation>
    </message>
    <message>
        <source>Confusion</source>
        <translation>混淆指数</translation>
    </message>
    <message>
        <source>Typicality</source>
        <translation>典型度</translation>
    </message>
    <message>
        <source>Membership of {name}</source>
        <translation>对 {name} 的隶属度</translation>
    </message>
    <message>
        <source>Border rows</source>
        <translation>边界样本</translation>
    </message>
    <message>
        <source>× in another class&apos;s cluster</source>
        <translation>× 落入其他类别的簇</translation>
    </message>
    <message>
        <source>Edit the values…</source>
        <translation>编辑取值…</translation>
    </message>
    <message>
        <source>{n:# value|# values}</source>
        <translation>{n} 种取值</translation>
    </message>
    <message>
        <source>Histogram</source>
        <translation>直方图</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>对数</translation>
    </message>
    <message>
        <source>Weight</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>Reason for the role</source>
        <translation>角色判断依据</translation>
    </message>
    <message>
        <source>This method finds each column&apos;s scale itself.</source>
        <translation>此方法会自行确定各列的尺度。</translation>
    </message>
    <message>
        <source>Select the rows that moved</source>
        <translation>选择归属改变的样本</translation>
    </message>
    <message>
        <source>Settings and indices</source>
        <translation>设置与指标</translation>
    </message>
    <message>
        <source>J over its last value</source>
        <translation>J 与其最终值之比</translation>
    </message>
    <message>
        <source>Cross-table</source>
        <translation>交叉表</translation>
    </message>
    <message>
        <source>Change a setting and run again to compare the two results here.</source>
        <translation>更改设置并再次运行，即可在此比较两次结果。</translation>
    </message>
    <message>
        <source>{moved} of {rows} rows (×) changed cluster; adjusted Rand index {ari:.3f}.</source>
        <translation>{rows} 个样本中有 {moved} 个样本（×）改变了所属的簇；调整兰德指数 {ari:.3f}。</translation>
    </message>
    <message>
        <source>Iterations</source>
        <translation>迭代次数</translation>
    </message>
    <message>
        <source>Convergence</source>
        <translation>收敛过程</translation>
    </message>
    <message>
        <source>Numbers</source>
        <translation>数值</translation>
    </message>
    <message>
        <source>Log J</source>
        <translation>J 用对数轴</translation>
    </message>
    <message>
        <source>Log shift</source>
        <translation>位移用对数轴</translation>
    </message>
    <message>
        <source>Other attempts</source>
        <translation>其他尝试</translation>
    </message>
    <message>
        <source>Center</source>
        <translation>聚类中心</translation>
    </message>
    <message>
        <source>Memberships</source>
        <translation>隶属度</translation>
    </message>
    <message>
        <source>Core</source>
        <translation>核心</translation>
    </message>
    <message>
        <source>Far in</source>
        <translation>离群列</translation>
    </message>
    <message>
        <source>Mismatch</source>
        <translation>不匹配</translation>
    </message>
    <message>
        <source>Selected rows only</source>
        <translation>仅显示所选样本</translation>
    </message>
    <message>
        <source>Heatmap</source>
        <translation>热图</translation>
    </message>
    <message>
        <source>Dendrogram</source>
        <translation>树状图</translation>
    </message>
    <message>
        <source>Distance</source>
        <translation>距离</translation>
    </message>
    <message>
        <source>Drag the line to cut the tree elsewhere.</source>
        <translation>拖动切分线可改变聚类树的切分位置。</translation>
    </message>
    <message>
        <source>Use this name</source>
        <translation>采用此名称</translation>
    </message>
    <message>
        <source>Gives every cluster that has no name yet its suggested one.</source>
        <translation>为每个尚未命名的簇采用建议名称。</translation>
    </message>
    <message>
        <source>Name all</source>
        <translation>全部命名</translation>
    </message>
    <message>
        <source>No member is in doubt.</source>
        <translation>没有归属不明的成员。</translation>
    </message>
    <message>
        <source>Box: middle half; line: 5% to 95%</source>
        <translation>箱体：四分位范围；横线：5%–95%</translation>
    </message>
    <message>
        <source>Bar: median; dot: mean</source>
        <translation>竖线：中位数；圆点：均值</translation>
    </message>
    <message>
        <source>Rows with 1, %</source>
        <translation>取值为 1 的样本（%）</translation>
    </message>
    <message>
        <source>Rows, %</source>
        <translation>样本占比（%）</translation>
    </message>
    <message>
        <source>The p-values are not adjusted.</source>
        <translation>p 值未作多重比较校正。</translation>
    </message>
    <message>
        <source>Center {center}; members&apos; mean {mean}</source>
        <translation>聚类中心 {center}；成员均值 {mean}</translation>
    </message>
    <message>
        <source>{count} of {n:# row|# rows}</source>
        <translation>{n} 个样本中有 {count} 个</translation>
    </message>
    <message>
        <source>Mean {mean}, standard deviation {sd}, median {median}, of {n:# row|# rows}</source>
        <translation>均值 {mean}，标准差 {sd}，中位数 {median}，共 {n} 个样本</translation>
    </message>
    <message>
        <source>Rows, by cluster and strength</source>
        <translation>样本（按簇和隶属度排序）</translation>
    </message>
    <message>
        <source>Try a range of c</source>
        <translation>尝试 c 的范围</translation>
    </message>
    <message>
        <source>View</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>All indices</source>
        <translation>全部指标</translation>
    </message>
    <message>
        <source>Press Run with “Try a range” to learn how many clusters there are.</source>
        <translation>选择“尝试范围”并单击“运行”，以确定聚类数。</translation>
    </message>
    <message>
        <source>Against c</source>
        <translation>随 c 变化</translation>
    </message>
    <message>
        <source>Heatmap of c and m</source>
        <translation>c 与 m 的热图</translation>
    </message>
    <message>
        <source>Against m</source>
        <translation>随 m 变化</translation>
    </message>
    <message>
        <source>Left out: {names} ({reason}).</source>
        <translation>未计算：{names}（{reason}）。</translation>
    </message>
    <message>
        <source>Indices mean most when they are compared across a range of c.</source>
        <translation>在一系列 c 之间比较时，指标才最有意义。</translation>
    </message>
    <message>
        <source>Best</source>
        <translation>最优</translation>
    </message>
    <message>
        <source>Meaning</source>
        <translation>含义</translation>
    </message>
    <message>
        <source>Click a number of clusters to see that run.</source>
        <translation>点击聚类数可查看对应的结果。</translation>
    </message>
    <message>
        <source>Two clusters are duplicates; this c takes no part in the vote.</source>
        <translation>有两个簇重复；此 c 不参与投票。</translation>
    </message>
    <message>
        <source>worse</source>
        <translation>较差</translation>
    </message>
    <message>
        <source>better</source>
        <translation>较好</translation>
    </message>
    <message>
        <source>{name} (log)</source>
        <translation>{name} 对数</translation>
    </message>
    <message>
        <source>Class</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Map</source>
        <translation>地图</translation>
    </message>
    <message>
        <source>Color</source>
        <translation>颜色</translation>
    </message>
    <message>
        <source>Points</source>
        <translation>采样点</translation>
    </message>
    <message>
        <source>Smooths with each row&apos;s neighbors, and joins small patches to those around them.</source>
        <translation>用邻近样本做平滑，并把小图斑并入周围的分区。</translation>
    </message>
    <message>
        <source>Make zones</source>
        <translation>生成分区</translation>
    </message>
    <message>
        <source>Export zones…</source>
        <translation>导出分区…</translation>
    </message>
    <message>
        <source>EPSG code</source>
        <translation>EPSG 代码</translation>
    </message>
    <message>
        <source>{name}: {area} ha</source>
        <translation>{name}：{area} 公顷</translation>
    </message>
    <message>
        <source>Segmentation</source>
        <translation>分割结果</translation>
    </message>
    <message>
        <source>Membership pictures</source>
        <translation>隶属度图</translation>
    </message>
    <message>
        <source>Wheel to zoom, drag to pan, double-click to reset.</source>
        <translation>滚轮缩放，拖动平移，双击复位。</translation>
    </message>
    <message>
        <source>True labels…</source>
        <translation>真实标签…</translation>
    </message>
    <message>
        <source>Compare the clusters with a picture that has one color for each true class.</source>
        <translation>将聚类结果与一幅每个真实类别各用一种颜色的图像比较。</translation>
    </message>
    <message>
        <source>Centers&apos; colors</source>
        <translation>聚类中心的颜色</translation>
    </message>
    <message>
        <source>Mismatched pixels</source>
        <translation>错分的像素</translation>
    </message>
    <message>
        <source>Accuracy {accuracy:.2%}, mean Dice {dice:.3f}</source>
        <translation>准确率 {accuracy:.2%}，平均 Dice 系数 {dice:.3f}</translation>
    </message>
    <message>
        <source>Original</source>
        <translation>原图</translation>
    </message>
    <message>
        <source>Faint where the cluster is right</source>
        <translation>分类正确处显示为淡色</translation>
    </message>
    <message>
        <source>Row z-score</source>
        <translation>按样本 Z-score</translation>
    </message>
    <message>
        <source>Scaled value</source>
        <translation>标准化值</translation>
    </message>
    <message>
        <source>Profiles</source>
        <translation>特征曲线</translation>
    </message>
    <message>
        <source>Lines</source>
        <translation>折线图</translation>
    </message>
    <message>
        <source>Rows by falling membership; beside them the center and the middle 80%.</source>
        <translation>样本按隶属度降序排列；左侧为聚类中心及中间 80% 样本的范围。</translation>
    </message>
    <message>
        <source>Click a panel to select its cluster&apos;s rows, or its core rows.</source>
        <translation>单击子图可选中该簇的样本或其核心样本。</translation>
    </message>
    <message>
        <source>Large clusters show an even sample of their rows.</source>
        <translation>较大的簇仅显示均匀抽取的部分样本。</translation>
    </message>
    <message>
        <source>Matrix of pairs</source>
        <translation>散点图矩阵</translation>
    </message>
    <message>
        <source>Up to five columns, from the horizontal axis&apos;s onward.</source>
        <translation>从横轴所选的列起，最多显示五列。</translation>
    </message>
    <message>
        <source>Ellipses and contours</source>
        <translation>椭圆和等值线</translation>
    </message>
    <message>
        <source>Ellipses at two standard deviations; contours at memberships 0.6, 0.75 and 0.9.</source>
        <translation>椭圆对应两倍标准差；等值线对应隶属度 0.6、0.75 和 0.9。</translation>
    </message>
    <message>
        <source>Far rows</source>
        <translation>远离的样本</translation>
    </message>
    <message>
        <source>Some far rows lie outside the view</source>
        <translation>部分远离的样本在视图之外</translation>
    </message>
    <message>
        <source>How clusters split</source>
        <translation>簇的分裂过程</translation>
    </message>
    <message>
        <source>Select unsettled rows</source>
        <translation>选择不稳定的样本</translation>
    </message>
    <message>
        <source>Rows that kept their cluster in fewer than 80% of the fits.</source>
        <translation>在不足 80% 的拟合中保持原有归属的样本。</translation>
    </message>
    <message>
        <source>Jaccard score</source>
        <translation>Jaccard 系数</translation>
    </message>
    <message>
        <source>Real clusters come back when the rows are drawn anew. Each of {n} resamples is clustered afresh; a Jaccard score of 1 means the same rows, and at 0.5 or less the cluster has dissolved.</source>
        <translation>真实的簇在重新抽样后仍会出现。对 {n} 个重抽样样本分别重新聚类；Jaccard 系数为 1 表示所含的样本完全相同，不高于 0.5 则表示该簇已瓦解。</translation>
    </message>
    <message>
        <source>Each resample has {rows} rows.</source>
        <translation>每个重抽样样本有 {rows} 行。</translation>
    </message>
    <message>
        <source>Measurements</source>
        <translation>测量数据</translation>
    </message>
    <message>
        <source>Gene expression</source>
        <translation>基因表达</translation>
    </message>
    <message>
        <source>Survey answers</source>
        <translation>问卷调查</translation>
    </message>
    <message>
        <source>A field or a map</source>
        <translation>田块或地图</translation>
    </message>
    <message>
        <source>A well log</source>
        <translation>测井曲线</translation>
    </message>
    <message>
        <source>A picture</source>
        <translation>图像</translation>
    </message>
    <message>
        <source>Open a table, press Run, and see who belongs where and how firmly.</source>
        <translation>打开表格，单击“运行”，即可看到每个样本属于哪个簇、归属有多明确。</translation>
    </message>
    <message>
        <source>Open your file…</source>
        <translation>打开您的文件…</translation>
    </message>
    <message>
        <source>or drop a file here, or paste cells from a spreadsheet.</source>
        <translation>也可将文件拖放到此处，或粘贴电子表格中的单元格。</translation>
    </message>
    <message>
        <source>Excel, CSV, text, SPSS, Stata, LAS, shapefiles, pictures and saved projects</source>
        <translation>Excel、CSV、文本、SPSS、Stata、LAS、Shapefile、图像和已保存的项目</translation>
    </message>
    <message>
        <source>Or try an example</source>
        <translation>或试用一个示例</translation>
    </message>
    <message>
        <source>More are under File, Samples. F1 opens the manual.</source>
        <translation>更多示例见“文件 → 示例”。按 F1 打开手册。</translation>
    </message>
    <message>
        <source>Strip</source>
        <translation>柱状剖面</translation>
    </message>
    <message>
        <source>Curves</source>
        <translation>曲线</translation>
    </message>
    <message>
        <source>Groups</source>
        <translation>分组</translation>
    </message>
    <message>
        <source>Same depths</source>
        <translation>对齐深度</translation>
    </message>
    <message>
        <source>Class {name}</source>
        <translation>类别 {name}</translation>
    </message>
    <message>
        <source>{shown} of {all} groups</source>
        <translation>显示 {all} 组中的 {shown} 组</translation>
    </message>
    <message>
        <source>Off, the table is clustered as it was read.</source>
        <translation>关闭后，表格按读入时的原样聚类。</translation>
    </message>
    <message>
        <source>Off: {part}.</source>
        <translation>已关闭：{part}。</translation>
    </message>
    <message>
        <source>Nothing to do now: {part}.</source>
        <translation>目前不需要：{part}。</translation>
    </message>
    <message>
        <source>What Run does first. Untick a line to leave it out.</source>
        <translation>运行时先做以下处理。取消勾选即可跳过。</translation>
    </message>
    <message>
        <source>Name or pattern*</source>
        <translation>列名或通配符*</translation>
    </message>
    <message>
        <source>Find columns</source>
        <translation>查找列</translation>
    </message>
    <message>
        <source>Lists the columns that match; * stands for any text. Enter ticks only those. All and None tick or untick them and leave the rest.</source>
        <translation>列出匹配的列；* 代表任意文字。按回车只勾选这些列。全选和全不选只作用于这些列，其余不变。</translation>
    </message>
    <message>
        <source>Family</source>
        <translation>同类列</translation>
    </message>
    <message>
        <source>Tick only the columns of one family of names.</source>
        <translation>只勾选名称同类的一组列。</translation>
    </message>
    <message>
        <source>No three columns are named alike</source>
        <translation>没有三列以上名称相似</translation>
    </message>
    <message>
        <source>History</source>
        <translation>历史记录</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>清除</translation>
    </message>
    <message>
        <source>Keep only the shown run and its sweep</source>
        <translation>仅保留当前显示的运行及其所属的扫描</translation>
    </message>
    <message>
        <source>Find a row by its identifier</source>
        <translation>按标识符查找样本</translation>
    </message>
    <message>
        <source>Left out of the fit</source>
        <translation>未参与拟合</translation>
    </message>
    <message>
        <source>No row is called “{name}”.</source>
        <translation>没有名为“{name}”的样本。</translation>
    </message>
    <message>
        <source>Click to select a cluster&apos;s rows; double-click to rename.</source>
        <translation>单击可选择簇中的样本，双击可重命名。</translation>
    </message>
    <message>
        <source>Core rows from</source>
        <translation>核心样本阈值</translation>
    </message>
    <message>
        <source>Rows whose largest membership is lower are border rows, drawn in grey.</source>
        <translation>最大隶属度低于此值的样本为边界样本，以灰色显示。</translation>
    </message>
    <message>
        <source>Rename</source>
        <translation>重命名</translation>
    </message>
    <message>
        <source>Color…</source>
        <translation>颜色…</translation>
    </message>
    <message>
        <source>Stop checking memory</source>
        <translation>不再检查内存</translation>
    </message>
    <message>
        <source>Recover</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>放弃</translation>
    </message>
    <message>
        <source>The run begins when the program is ready. At the first start that can take a minute, while it compiles for this computer.</source>
        <translation>程序就绪后即开始运行。首次启动时需要为本机编译，可能要一分钟。</translation>
    </message>
    <message>
        <source>Out of date: the settings have changed since this result was made.</source>
        <translation>结果已过时：得到此结果后设置已更改。</translation>
    </message>
    <message>
        <source>Use all rows</source>
        <translation>使用所有样本</translation>
    </message>
    <message>
        <source>Memory is not checked until you quit. Try again.</source>
        <translation>退出程序前不再检查内存。请重试。</translation>
    </message>
    <message>
        <source>Drag to select, right-drag to pan, wheel to zoom, double-click to reset.</source>
        <translation>拖动选择，右键拖动平移，滚轮缩放，双击复位。</translation>
    </message>
    <message>
        <source>Press Run to see the clusters here.</source>
        <translation>单击“运行”即可在此查看聚类结果。</translation>
    </message>
    <message>
        <source>An attempt that did no better, iteration {n}</source>
        <translation>未能改进结果的一次尝试，第 {n} 次迭代</translation>
    </message>
    <message>
        <source>Finding a start with a simpler method, iteration {n}</source>
        <translation>正在用较简单的方法寻找初始值，第 {n} 次迭代</translation>
    </message>
    <message>
        <source>Trying a start, iteration {n}</source>
        <translation>正在尝试初始化，第 {n} 次迭代</translation>
    </message>
    <message>
        <source>Moving a spare center, iteration {n}</source>
        <translation>正在移动多余的中心，第 {n} 次迭代</translation>
    </message>
    <message>
        <source>Iteration {n}</source>
        <translation>第 {n} 次迭代</translation>
    </message>
    <message>
        <source>Previous step</source>
        <translation>上一步</translation>
    </message>
    <message>
        <source>Next step</source>
        <translation>下一步</translation>
    </message>
    <message>
        <source>Skip to the result</source>
        <translation>跳到结果</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步</translation>
    </message>
    <message>
        <source>Faint: {n:# other attempt|# other attempts}.</source>
        <translation>浅色：其他 {n} 次尝试。</translation>
    </message>
    <message>
        <source>Stop comparing</source>
        <translation>取消比较</translation>
    </message>
    <message>
        <source>Try a range</source>
        <translation>尝试范围</translation>
    </message>
    <message>
        <source>Exactly</source>
        <translation>指定</translation>
    </message>
    <message>
        <source>Advanced</source>
        <translation>高级</translation>
    </message>
    <message>
        <source>Only the one above</source>
        <translation>仅上方所选方法</translation>
    </message>
    <message>
        <source>Off</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Columns: {n}</source>
        <translation>列：{n}</translation>
    </message>
    <message>
        <source>Run compares instead: {names}</source>
        <translation>运行时将改为比较：{names}</translation>
    </message>
    <message>
        <source>Textbook</source>
        <translation>标准算法</translation>
    </message>
    <message>
        <source>Random memberships, m = 2, one start and plain iteration, as it is taught.</source>
        <translation>标准算法：随机隶属度、m = 2、单次初始化、普通迭代。</translation>
    </message>
    <message>
        <source>Defaults</source>
        <translation>默认值</translation>
    </message>
    <message>
        <source>Compare in one sweep</source>
        <translation>在一次扫描中比较</translation>
    </message>
    <message>
        <source>Cancel writing</source>
        <translation>取消写入</translation>
    </message>
    <message>
        <source>Cluster only these</source>
        <translation>仅聚类这些样本</translation>
    </message>
    <message>
        <source>{n:# row|# rows} selected</source>
        <translation>已选择 {n} 个样本</translation>
    </message>
    <message>
        <source>Edit…</source>
        <translation>编辑…</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>Keep rows, compute columns or reshape the table.</source>
        <translation>筛选行、计算新列或重塑表格。</translation>
    </message>
    <message>
        <source>Add a step</source>
        <translation>添加步骤</translation>
    </message>
    <message>
        <source>{length:g} units</source>
        <translation>{length:g} 单位</translation>
    </message>
    <message>
        <source>the numbers in the cells</source>
        <translation>单元格中的数字</translation>
    </message>
    <message>
        <source>The picture would be too large. Lower its resolution.</source>
        <translation>图片过大，请降低分辨率。</translation>
    </message>
    <message>
        <source>Starting…</source>
        <translation>正在启动…</translation>
    </message>
    <message>
        <source>{column} (row z-score)</source>
        <translation>{column}（按行 Z-score 标准化）</translation>
    </message>
    <message>
        <source>Each center needs {n:# number|# numbers}, one for each column. Put commas between its numbers, and semicolons between centers.</source>
        <translation>每个聚类中心需要 {n} 个数，每列一个。数之间用逗号分隔，中心之间用分号分隔。</translation>
    </message>
    <message>
        <source>Found {found} of {n:# name|# names}.</source>
        <translation>{n} 个名称中找到 {found} 个。</translation>
    </message>
    <message>
        <source>Left out of the clustering: {names}.</source>
        <translation>未参与聚类：{names}。</translation>
    </message>
    <message>
        <source>Not in the table: {names}.</source>
        <translation>表中没有：{names}。</translation>
    </message>
    <message>
        <source>Applying the steps</source>
        <translation>正在执行步骤</translation>
    </message>
    <message>
        <source>Nothing was changed. {cause}</source>
        <translation>未作任何更改。{cause}</translation>
    </message>
    <message>
        <source>{n} more</source>
        <translation>还有 {n} 条</translation>
    </message>
    <message>
        <source>Show all</source>
        <translation>显示全部</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>{n:# row|# rows}, {d:# column|# columns}</source>
        <translation>{n} 行，{d} 列</translation>
    </message>
    <message>
        <source>Fuzzy clustering for people with tables. Free software under the MIT licence, built on Qt (LGPL), pyqtgraph, NumPy, SciPy, pandas and numba.</source>
        <translation>面向表格数据的模糊聚类工具。本程序是采用 MIT 许可证的自由软件，基于 Qt（LGPL）、pyqtgraph、NumPy、SciPy、pandas 和 numba 构建。</translation>
    </message>
    <message>
        <source>Copy figure</source>
        <translation>复制图表</translation>
    </message>
    <message>
        <source>Save figure…</source>
        <translation>保存图表…</translation>
    </message>
    <message>
        <source>Reset zoom</source>
        <translation>重置缩放</translation>
    </message>
    <message>
        <source>How many clusters?</source>
        <translation>分为几个簇？</translation>
    </message>
</context>
</TS>
