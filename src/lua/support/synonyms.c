#include "lua/support/synonyms.h"

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

/* The names of Unity, Unreal, Godot, three.js, LÖVR and the common Lua libraries. */
static const struct {
    const char *types, *theirs, *ours;
} SYNONYMS[] = {
    {"vector3", "Normalize Normalized Normalise Normalised GetSafeNormal Unit", "'MakeUnitVector'"},
    {"vector3", "Dot DotProduct", "'sg.DotProduct'"},
    {"vector3", "Cross CrossProduct", "'sg.CrossProduct'"},
    {"vector3", "Magnitude Len Size Norm", "'Length'"},
    {"vector3", "SqrMagnitude LengthSq Len2 Length2 SizeSquared", "'LengthSquared'"},
    {"vector3", "Distance DistanceTo Dist", "'sg.Distance'"},
    {"vector3", "DistanceSquared DistanceSquaredTo DistanceToSquared Dist2",
     "'sg.DistanceSquared'"},
    {"vector3", "Reflect Bounce ReflectVector", "'sg.ReflectVector'"},
    {"vector3", "Lerp Mix", "'sg.Lerp'"},
    {"vector3", "Add Sub Mul Div Scale MultiplyScalar Negate", "the operators + - * /"},
    {"vector3", "Right", "'Left', which is its opposite"},
    {"vector3 rotation transform", "Equals IsEqualApprox FuzzyEq IsAlmostEqual",
     "'sg.IsAlmostEqual'"},
    {"vector3 rotation transform matrix", "Clone Copy Set",
     "an assignment, as a value never changes"},
    {"vector3 rotation transform matrix", "ToArray GetComponents", "'Unpack'"},
    {"rotation matrix", "Inverse Inverted Conjugate", "'Invert'"},
    {"rotation transform matrix", "Mul Multiply Apply TransformPoint RotateVector",
     "the operator *"},
    {"rotation", "Slerp Lerp", "'sg.Slerp'"},
    {"rotation", "Euler EulerAngles ToEuler", "'GetEulerRadians' or 'GetEulerDegrees'"},
    {"rotation", "AngleTo", "'sg.AngularDistanceRadians'"},
    {"rotation", "Angle", "'GetAngleRadians' or 'GetAngleDegrees'"},
    {"rotation", "Forward ForwardVector", "'GetForwardAxis'"},
    {"rotation", "Up UpVector", "'GetUpAxis'"},
    {"transform", "Position Pos Location Origin", "'Translation'"},
    {"transform", "Inverse Invert", "'RelativeTo'"},

    {"entity", "Position Pos Location ActorLocation Translation X Y Z",
     "'LocalPosition' or 'GlobalPosition'"},
    {"entity", "Rotation Quaternion Orientation ActorRotation",
     "'LocalRotation' or 'GlobalRotation'"},
    {"entity", "Scale", "'LocalScale' or 'GlobalScale'"},
    {"entity", "Transform", "'LocalTransform' or 'GlobalTransform'"},
    {"entity", "WorldPosition", "'GlobalPosition'"},
    {"entity", "WorldRotation WorldQuaternion", "'GlobalRotation'"},
    {"entity", "WorldScale LossyScale", "'GlobalScale'"},
    {"entity", "MatrixWorld WorldMatrix LocalToWorldMatrix", "'ComputeWorldTransformMatrix'"},
    {"entity", "EulerAngles", "'GetEuler' or 'SetEuler'"},
    {"entity", "Move MoveBy", "'Translate'"},
    {"entity", "MoveTo", "'MoveTowards' or 'Tween'"},
    {"entity", "HasTag CompareTag ActorHasTag InGroup", "'ContainsTag'"},
    {"entity", "AddToGroup Tag", "'AddTag' or 'GetTags'"},
    {"entity", "AddComponent AttachComponent", "'AddComponents', which takes a list"},
    {"entity", "HasComponent FindComponent TryGetComponent", "'GetComponent'"},
    {"entity", "RemoveComponent RemoveComponents", "the component's 'RemoveFromEntity'"},
    {"entity", "GetComponentInChildren GetComponentsInChildren", "'FindDescendantComponents'"},
    {"entity", "GetComponentInParent GetComponentsInParent", "'FindAncestorComponents'"},
    {"entity", "Active ActiveSelf Enable Disable Disabled", "'Enabled'"},
    {"entity", "ActiveInHierarchy", "'IsSimulating'"},
    {"entity", "Visible Show Hide", "'Enabled', or a mesh component's Visible"},
    {"entity", "Children ChildCount", "'GetEntities' or 'Children'"},
    {"entity", "Child FindFirstChild ObjectByName", "'FindChild'"},
    {"entity", "Node", "'Find'"},
    {"entity", "Add Attach AddChildren", "'AddChild' or 'AddEntities'"},
    {"entity", "Detach Remove", "'RemoveFromParent' or 'Destroy'"},
    {"entity", "Reparent AttachTo", "'SetParent'"},
    {"entity", "Free QueueFree Delete Kill Dispose", "'Destroy'"},
    {"entity", "Destroyed Alive", "'IsValid'"},
    {"entity", "Duplicate Copy Instantiate", "'Clone'"},
    {"entity", "SendMessage BroadcastMessage SendMessageUpwards Emit", "'SendDown' or 'SendUp'"},
    {"entity", "Traverse", "'Descendants'"},
    {"entity", "UserData", "'Data'"},
    {"entity", "Path", "'EntityPath'"},

    {"world", "Step Simulate", "'Tick' or 'Advance'"},
    {"world", "Create CreateEntity NewEntity AddEntity SpawnActor Instantiate Add", "'Spawn'"},
    {"world", "Root Scene", "'GetSimulationEntity'"},
    {"world", "Destroy Dispose", "'Close'"},
    {"world", "Linecast LineTrace IntersectRay", "'Raycast'"},
    {"world", "FindWithTag FindByTag FindGameObjectsWithTag",
     "an entity's 'FindDescendantEntitiesWithTag'"},
    {"world", "DeltaTime", "'FixedStep'"},
    {"event", "Connect On Listen AddListener Bind", "'Subscribe'"},
    {"event", "Emit Fire Invoke Trigger Broadcast Dispatch", "'Signal'"},
    {"event", "Disconnect Unsubscribe RemoveListener Off", "the subscription's 'Cancel'"},
    {"event task routine timer tween playback walk", "Wait Join", "'Await'"},
    {"task routine timer tween playback walk subscription",
     "Stop Kill Abort Destroy Disconnect Unsubscribe", "'Cancel'"},
    {"task routine timer tween playback walk subscription", "Finished Running Playing Completed",
     "'Done'"},
    {"timer tween", "Pause Resume", "'Paused'"},
    {"timer tween", "TimeLeft", "'Remaining'"},
    {"group", "Count Length Size", "the operator #"},
    {"group", "Has Includes", "'Contains'"},
};

static char lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? (char)(letter - 'A' + 'a') : letter;
}

/* What follows `word` in `name`, or NULL if it starts otherwise. The word ends at a space. Case and
 * underscores do not count. */
static const char *after_word(const char *name, const char *word) {
    for (; *word && *word != ' '; name++)
        if (*name != '_' && lower(*name) != lower(*word++))
            return NULL;
    return name;
}

static bool is_among(const char *name, const char *words) {
    for (const char *word = words; name && *word; word += strspn(word, " ")) {
        const char *rest = after_word(name, word);
        if (rest && !*rest)
            return true;
        word += strcspn(word, " ");
    }
    return false;
}

const char *sgl_find_synonym(const char *type, const char *name) {
    for (size_t i = 0; i < sizeof SYNONYMS / sizeof *SYNONYMS; i++) {
        const char *theirs = SYNONYMS[i].theirs;
        if (is_among(type, SYNONYMS[i].types) &&
            (is_among(name, theirs) || is_among(after_word(name, "Get"), theirs) ||
             is_among(after_word(name, "Set"), theirs) || is_among(after_word(name, "Is"), theirs)))
            return SYNONYMS[i].ours;
    }
    return NULL;
}
