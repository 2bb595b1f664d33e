/* What a PCI function is, by its class and its ids. */
#include "discover/cards.h"

static constexpr unsigned CLASS_VGA = 0x0300;
static constexpr unsigned CLASS_3D = 0x0302;
static constexpr unsigned CLASS_DISPLAY = 0x0380;
static constexpr unsigned CLASS_ACCELERATOR = 0x1200;
static constexpr unsigned CLASS_INFINIBAND = 0x0207;
static constexpr unsigned CLASS_INFINIBAND_BUS = 0x0c06;
static constexpr unsigned BASE_CLASS_NETWORK = 0x02;
static constexpr uint16_t VENDOR_INTEL = 0x8086;
static constexpr uint16_t VENDOR_AMD_CPU = 0x1022;

struct id_range {
    uint16_t vendor, first, last;
};

/* Management controllers and hypervisors show a display that is no GPU. */
static const struct id_range consoles[] = {
    {0x0000, 0, 0xffff},          /* unreadable */
    {0x1013, 0, 0xffff},          /* Cirrus */
    {0x102b, 0, 0xffff},          /* Matrox */
    {0x1234, 0, 0xffff},          /* QEMU */
    {0x1414, 0, 0xffff},          /* Hyper-V */
    {0x15ad, 0, 0xffff},          /* VMware */
    {0x18ca, 0, 0xffff},          /* XGI */
    {0x19e5, 0, 0xffff},          /* Huawei iBMC */
    {0x1a03, 0, 0xffff},          /* ASPEED */
    {0x1ab8, 0, 0xffff},          /* Parallels */
    {0x1ae0, 0, 0xffff},          /* Google */
    {0x1af4, 0, 0xffff},          /* virtio */
    {0x1b36, 0, 0xffff},          /* QXL */
    {0x1d0f, 0, 0xffff},          /* Amazon */
    {0x80ee, 0, 0xffff},          /* VirtualBox */
    {VENDOR_AMD, 0x515e, 0x515e}, /* ATI ES1000 */
};

static const struct id_range fabrics[] = {
    {VENDOR_INTEL, 0x24f0, 0x24f1}, /* Omni-Path */
    {0x434e, 0x0001, 0x0001},       /* Omni-Path */
    {0x17db, 0x0501, 0x0501},       /* Slingshot */
    {0x1590, 0x0371, 0x0371},       /* Slingshot */
    {0x1d0f, 0xefa0, 0xefa4},       /* EFA */
};

/* The graphics of AMD's desktop processors, for XML that lacks the functions beside them. */
static const struct id_range amd_integrated[] = {
    {VENDOR_AMD, 0x1636, 0x1636}, /* Renoir */
    {VENDOR_AMD, 0x1638, 0x1638}, /* Cezanne */
    {VENDOR_AMD, 0x164e, 0x164e}, /* Raphael */
    {VENDOR_AMD, 0x15bf, 0x15bf}, /* Phoenix */
    {VENDOR_AMD, 0x13c0, 0x13c0}, /* Granite Ridge */
};

static bool is_among(hwloc_obj_t function, const struct id_range *ranges, size_t count)
{
    unsigned vendor = function->attr->pcidev.vendor_id, id = function->attr->pcidev.device_id;
    for (size_t i = 0; i < count; i++)
        if (vendor == ranges[i].vendor && id >= ranges[i].first && id <= ranges[i].last)
            return true;
    return false;
}

uint8_t tix_kind_of_function(hwloc_obj_t function)
{
    unsigned class = function->attr->pcidev.class_id;
    if (class == CLASS_VGA || class == CLASS_3D || class == CLASS_DISPLAY)
        return is_among(function, consoles, countof(consoles)) ? 0 : TOPOIDX_GPU;
    if (class == CLASS_ACCELERATOR) /* as AMD's Instinct cards are, from the MI300 on */
        return function->attr->pcidev.vendor_id == VENDOR_AMD ? TOPOIDX_GPU : TOPOIDX_ACCELERATOR;
    return class >> 8 == BASE_CLASS_NETWORK || class == CLASS_INFINIBAND_BUS ? TOPOIDX_NIC : 0;
}

/* Intel's is always 00:02.0. AMD's shares its slot with functions of the processor. */
bool tix_is_integrated_gpu(hwloc_obj_t function)
{
    const struct hwloc_pcidev_attr_s *own = &function->attr->pcidev;
    if (own->vendor_id == VENDOR_INTEL)
        return !own->domain && !own->bus && own->dev == 2;
    if (own->vendor_id != VENDOR_AMD || own->class_id == CLASS_ACCELERATOR)
        return false;
    for (hwloc_obj_t next = function->next_sibling;
         next && next->type == HWLOC_OBJ_PCI_DEVICE && next->attr->pcidev.bus == own->bus &&
         next->attr->pcidev.dev == own->dev;
         next = next->next_sibling)
        if (next->attr->pcidev.vendor_id == VENDOR_AMD_CPU)
            return true;
    return is_among(function, amd_integrated, countof(amd_integrated));
}

static bool is_built_as_fabric(const struct cards *cards, size_t device)
{
    hwloc_obj_t function = cards->cards[device].object;
    unsigned class = function->attr->pcidev.class_id;
    return class == CLASS_INFINIBAND || class == CLASS_INFINIBAND_BUS ||
           is_among(function, fabrics, countof(fabrics));
}

static bool has_openfabrics(const struct cards *cards, size_t device)
{
    for (hwloc_obj_t child = nullptr; (child = next_os_device(cards, device, child));)
        if (tix_hwloc_is_openfabrics(child))
            return true;
    return false;
}

static bool mark_fabric_by(const struct cards *cards, bool (*test)(const struct cards *, size_t))
{
    bool any = false;
    for (size_t i = 0; i < cards->count; i++) {
        if (cards->list[i].kind == TOPOIDX_NIC && !(cards->traits[i].flags & DEVICE_SET_ASIDE) &&
            test(cards, i)) {
            cards->traits[i].flags |= DEVICE_FABRIC;
            any = true;
        }
    }
    return any;
}

/* Management ports have an OpenFabrics device too, so that counts only as a last resort. */
void tix_mark_fabric(const struct cards *cards)
{
    if (!mark_fabric_by(cards, is_built_as_fabric) && !mark_fabric_by(cards, has_openfabrics))
        return;
    for (size_t i = 0; i < cards->count; i++)
        if (cards->list[i].kind == TOPOIDX_NIC && !(cards->traits[i].flags & DEVICE_FABRIC))
            cards->traits[i].flags |= DEVICE_BESIDE_FABRIC;
}
